// Replays the lists of routine calls that isolane/compiler/script.py encodes.
#ifndef SCRIPT_H
#define SCRIPT_H

void run_script(unsigned start);

#endif
