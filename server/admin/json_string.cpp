#include "server/admin/json_string.hpp"

#include "server/admin/json.hpp"

namespace ilk {

std::string json_string(std::string_view text) {
    return json_text(text);
}

}  // namespace ilk
