#pragma once

#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

#include "protocol/transport/transport.hpp"

namespace ilk::fuzz {

struct Target {
    std::string_view name;
    /// Must return whatever the input, having thrown nothing but the error that its callers expect.
    void (*run)(std::string_view input);
    /// Valid inputs to start from. They are made by today's code, so they never go stale.
    std::vector<std::string> (*seeds)();
    bool is_text = false;
};

[[nodiscard]] Target server_target();
[[nodiscard]] Target client_target();
[[nodiscard]] Target packet_target();
[[nodiscard]] Target datagram_target();
[[nodiscard]] Target token_target();
[[nodiscard]] Target world_target();
[[nodiscard]] Target map_target();
[[nodiscard]] Target gltf_target();
[[nodiscard]] Target geometry_target();
[[nodiscard]] Target script_target();
[[nodiscard]] Target recording_target();
[[nodiscard]] Target save_target();

/// The words of the text formats, which a fuzzer would be slow to guess.
[[nodiscard]] std::vector<std::string> format_words();
/// Changing bytes mostly breaks a file's syntax. This changes a word, a number or a line.
[[nodiscard]] std::string with_a_word_changed(std::string_view text, std::uint64_t seed);

inline void require(bool holds, std::string_view promise) {
    if (holds) return;
    std::cerr << "broken promise: " << promise << '\n';
    std::abort();
}

/// Packets travel in an input as frames: a byte that says what to do, two of length, and the bytes.
struct Frame {
    std::uint8_t kind = 0;
    std::vector<std::uint8_t> bytes;
};

[[nodiscard]] inline std::vector<Frame> frames_in(std::string_view input, std::size_t most_frames = 96) {
    const auto byte = [&](std::size_t index) { return static_cast<std::uint8_t>(input[index]); };
    std::vector<Frame> frames;
    while (input.size() >= 3 && frames.size() < most_frames) {
        const std::string_view bytes = input.substr(3, byte(1) + byte(2) * std::size_t{256});
        frames.push_back({byte(0), {bytes.begin(), bytes.end()}});
        input.remove_prefix(3 + bytes.size());
    }
    return frames;
}

template <class Kind>
[[nodiscard]] std::string frame(Kind kind, Packet bytes = {}) {
    const std::string head{static_cast<char>(kind), static_cast<char>(bytes.size() % 256),
                           static_cast<char>(bytes.size() / 256)};
    return head + std::string{bytes.begin(), bytes.end()};
}

}  // namespace ilk::fuzz
