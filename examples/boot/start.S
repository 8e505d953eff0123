// Neither program has writable static data, so a stack is all that it needs.
    .section .text.start, "ax"
    .globl _start
_start:
    li sp, STACK_TOP
    call main
1:  j 1b
