#include "protocol/seal/secret.hpp"

#include <sodium.h>

#include "protocol/seal/token.hpp"

namespace ilk {

std::string random_secret() {
    constexpr std::size_t digits = 32;
    return key_text(random_key()).substr(0, digits);
}

bool same_secret(std::string_view given, std::string_view wanted) {
    return given.size() == wanted.size() && sodium_memcmp(given.data(), wanted.data(), wanted.size()) == 0;
}

}  // namespace ilk
