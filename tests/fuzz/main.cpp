// fuzz --target=NAME [--seeds=FOLDER] [libFuzzer's flags] [corpus folders or crash files]
// --seeds first writes the target's seeds into FOLDER, and a dictionary to FOLDER.dict.
// With no flags it lists the targets.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <span>

#include "tests/fuzz/target.hpp"

namespace ilk::fuzz {
namespace {

Target chosen_target;

std::string_view flag_value(std::span<char*> arguments, std::string_view flag) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(flag)) return argument.substr(flag.size());
    }
    return {};
}

void write_seeds(const std::filesystem::path& folder) {
    std::filesystem::create_directories(folder);
    int number = 0;
    for (const std::string& seed : chosen_target.seeds()) {
        std::ofstream{folder / ("seed-" + std::to_string(++number)), std::ios::binary} << seed;
    }
    std::ofstream dictionary{folder.string() + ".dict"};
    for (const std::string& word : format_words()) {
        if (!word.empty()) dictionary << std::quoted(word) << '\n';
    }
}

void choose_target(std::span<char*> arguments) {
    const std::vector targets{server_target(),   client_target(), packet_target(),    datagram_target(),
                              token_target(),    world_target(),  map_target(),       gltf_target(),
                              geometry_target(), script_target(), recording_target(), save_target()};
    const auto found = std::ranges::find(targets, flag_value(arguments, "--target="), &Target::name);
    if (found == targets.end()) {
        for (const Target& target : targets) {
            std::cout << target.name << '\n';
        }
        std::exit(arguments.size() == 1 ? 0 : 2);
    }
    chosen_target = *found;
    const std::string_view folder = flag_value(arguments, "--seeds=");
    if (!folder.empty()) write_seeds(folder);
}

}  // namespace
}  // namespace ilk::fuzz

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    ilk::fuzz::choose_target({*arguments, static_cast<std::size_t>(*count)});
    return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
    if (!ilk::fuzz::chosen_target.is_text || seed % 4 == 0) return LLVMFuzzerMutate(data, size, room);
    return ilk::fuzz::with_a_word_changed({data, size}, seed).copy(data, room);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    ilk::fuzz::chosen_target.run({data, size});
    return 0;
}
