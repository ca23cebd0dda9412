// Eight bytes at a time in one word, the first in its lowest bits. Every target is little-endian.
#ifndef SCREE_BASE_BYTES_H
#define SCREE_BASE_BYTES_H

#include <stdint.h>
#include <string.h>

#define EACH_BYTE(value) ((uint64_t)(value)*0x0101010101010101U)

static inline uint64_t bytes_load(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

// Bit i is the lowest bit of byte i.
static inline uint32_t bytes_lowest_bits(uint64_t word) {
    return (uint32_t)((word & EACH_BYTE(1)) * 0x0102040810204080U >> 56);
}

#endif
