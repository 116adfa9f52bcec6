#pragma once

#include "shared/base/value.hpp"

namespace ilk {

/// A value as JSON writes it. For all but the empty value, TOML reads that too.
[[nodiscard]] std::string literal(const Value& value);
[[nodiscard]] std::string seconds_literal(double seconds);

/// As an inline TOML table.
[[nodiscard]] std::string table_literal(const Table& table);

}  // namespace ilk
