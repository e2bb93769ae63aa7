/* The text of a maze from mazegen, for the baseline and the peers. They print the number of steps, or "none".
 */
#ifndef BENCH_INPUT_H
#define BENCH_INPUT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct input {
    char *text;
    long size, line, start, goal; /* `line` includes the line end */
};

static inline struct input load_input(const char *path) {
    struct input input = {NULL, 0, 0, 0, 0};
    FILE *file = path ? fopen(path, "rb") : NULL;
    if (!file || fseek(file, 0, SEEK_END) != 0 || (input.size = ftell(file)) <= 0)
        exit(2);
    rewind(file);
    input.text = (char *)malloc((size_t)input.size + 1);
    if (!input.text || fread(input.text, (size_t)input.size, 1, file) != 1)
        exit(2);
    fclose(file);
    input.text[input.size] = '\0';
    input.line = strchr(input.text, '\n') - input.text + 1;
    input.start = strchr(input.text, 'S') - input.text;
    input.goal = strchr(input.text, 'E') - input.text;
    return input;
}

#endif
