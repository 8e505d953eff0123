#include "signing.h"

const struct handler scheme_handlers[] = {
    {OP_VERIFY, VERDICT, PUBLIC, verify_signature},
#ifdef GROUP_SIZE
    {OP_VERIFY_GROUP, OUTPUT, PUBLIC, verify_group},
    {OP_VERIFY_PAIR, VERDICT, PUBLIC, verify_pair},
#endif
#ifdef SIGNS
    {OP_SIGN_TRANSLATE, OUTPUT, SECRET, sign_translate},
    {OP_SIGN_RESPOND, OUTPUT, SECRET, sign_respond},
    {OP_SIGN_PAIR, OUTPUT, SECRET, sign_pair},
    {OP_SIGN_CHECK, OUTPUT, SECRET, sign_check}, // a signature that fails it may give the key away
#endif
    {0},
};
