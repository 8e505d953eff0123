#include "yoo.h"

// A signature is made in a session of several requests.
const struct handler scheme_handlers[] = {
    {OP_KEYGEN, OUTPUT, SECRET, yoo_keygen},
    {OP_YOO_START, OUTPUT, OPENS_SESSION, yoo_start},
    {OP_YOO_COMMIT, OUTPUT, IN_SESSION, yoo_commit},
    {OP_YOO_CHALLENGE, OUTPUT, IN_SESSION, yoo_challenge},
    {OP_YOO_OPEN, OUTPUT, IN_SESSION, yoo_open},
    {OP_YOO_FINISH, OUTPUT, CLOSES_SESSION, yoo_finish},
    {OP_YOO_VERIFY, VERDICT, PUBLIC, yoo_verify},
    {0},
};
