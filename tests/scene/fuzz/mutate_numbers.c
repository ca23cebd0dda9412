// Most changes of bytes break a file's syntax, and so never reach the checks of its values. Half of
// the fuzzers' mutations therefore replace one whole number with an awkward one.
#include <ctype.h>
#include <stdint.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

static int is_in_number(uint8_t c) { return isdigit(c) || (c && strchr("+-.e", c)); }

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    static const char *const awkward[] = {
        "0",     "-0.0",   "1",       "-1",         "3",           "500",
        "1e-45", "1e-12",  "1e-6",    "1e6",        "1e9",         "1e12",
        "-1e12", "3.4e38", "-3.4e38", "2147483647", "-2147483648", "4294967295"};
    enum { CHOICES = sizeof awkward / sizeof *awkward };
    unsigned choice = seed % (2 * CHOICES);
    size_t start = size ? seed / (2 * CHOICES) % size : 0;
    while (start < size && !isdigit(data[start])) start++;
    if (choice >= CHOICES || start == size) return LLVMFuzzerMutate(data, size, capacity);

    size_t end = start, length = strlen(awkward[choice]);
    while (start > 0 && is_in_number(data[start - 1])) start--;
    while (end < size && is_in_number(data[end])) end++;
    if (size - (end - start) + length > capacity) return LLVMFuzzerMutate(data, size, capacity);
    memmove(data + start + length, data + end, size - end);
    memcpy(data + start, awkward[choice], length);
    return size - (end - start) + length;
}
