#ifndef BOOT_H
#define BOOT_H

// Erases what the engine holds of secrets, and makes it and the scheme ready.
void boot(void);

#endif
