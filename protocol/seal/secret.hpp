#pragma once

#include <string>

namespace ilk {

/// 128 random bits, in hexadecimal.
[[nodiscard]] std::string random_secret();

/// The time that this takes tells nothing of where two secrets of one length differ.
[[nodiscard]] bool same_secret(std::string_view given, std::string_view wanted);

}  // namespace ilk
