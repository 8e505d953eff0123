#include "sqisign3.h"

const struct handler scheme_handlers[] = {
    {OP_VERIFY, VERDICT, PUBLIC, verify_signature},
#ifdef VERIFIES_PAIRS
    {OP_VERIFY_PAIR, VERDICT, PUBLIC, verify_pair},
#endif
    {0},
};
