/* What platform.c asks of one kind of system, besides the functions of platform.h that it leaves to that
 * file. */
#ifndef CLI_SYSTEM_SYSTEM_H
#define CLI_SYSTEM_SYSTEM_H

/* Prepares the standard streams, and calls `handler` for each signal that would end the program. */
void system_begin(void (*handler)(int number));
/* Puts back anything that the shell would otherwise find changed. It is safe in a signal handler. */
void system_end(void);
/* Calls `work` while no such handler can interrupt this thread. */
void system_without_signals(void (*work)(void *context), void *context);

#endif
