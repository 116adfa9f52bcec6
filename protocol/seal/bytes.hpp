#pragma once

#include <sodium.h>

#include <algorithm>

#include "protocol/seal/token.hpp"

// Only this folder includes this header.

namespace ilk {

/// libsodium picks its fastest code here. Calling it again does nothing.
inline void start_sodium() {
    if (sodium_init() < 0) throw SealError{"libsodium cannot start"};
}

template <class Array>
[[nodiscard]] Array random_bytes() {
    start_sodium();
    Array bytes;
    randombytes_buf(bytes.data(), bytes.size());
    return bytes;
}

template <class Range>
void append(std::vector<std::uint8_t>& bytes, const Range& more) {
    bytes.insert(bytes.end(), more.begin(), more.end());
}

/// Takes the front off `bytes`, which must be long enough.
template <class Array>
[[nodiscard]] Array take(Packet& bytes) {
    Array front;
    std::copy_n(bytes.begin(), front.size(), front.begin());
    bytes = bytes.subspan(front.size());
    return front;
}

using LittleEndian = std::array<std::uint8_t, 8>;

[[nodiscard]] inline LittleEndian little_endian(std::uint64_t number) {
    LittleEndian bytes;
    for (std::uint8_t& byte : bytes) {
        byte = static_cast<std::uint8_t>(number);
        number >>= 8U;
    }
    return bytes;
}

[[nodiscard]] inline std::uint64_t take_number(Packet& bytes) {
    const auto digits = take<LittleEndian>(bytes);
    std::uint64_t number = 0;
    for (std::size_t place = 0; place < digits.size(); ++place) {
        number |= std::uint64_t{digits[place]} << (8 * place);
    }
    return number;
}

}  // namespace ilk
