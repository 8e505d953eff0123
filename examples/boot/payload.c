// The signed firmware. The demonstration pads it to its full size.
#include "console.h"

int main(void) {
    print("payload: running\n" END_OF_RUN);
    return 0;
}
