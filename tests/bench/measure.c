/* measure COMMAND...: runs it, then prints its seconds and peak kilobytes on standard error. A child inherits
 * the peak of its parent, so this has to be a small program. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    const double began = now();
    if (argc < 2 || fork() == 0)
        return argc < 2 || execvp(argv[1], argv + 1) ? 127 : 0;
    int status = 0;
    struct rusage usage;
    if (wait(&status) < 0 || getrusage(RUSAGE_CHILDREN, &usage) != 0)
        return 127;
    fprintf(stderr, "\n%f %ld\n", now() - began, usage.ru_maxrss);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 127;
}
