// Replays the lists of routine calls that isolane/compiler/call_list.py encodes.
#ifndef CALL_LIST_H
#define CALL_LIST_H

void run_call_list(unsigned start);

#endif
