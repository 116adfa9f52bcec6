#pragma once

#include <ostream>

#include "tools/check/review.hpp"

namespace ilk {

void print_review(std::ostream& out, const World& world, const Review& review);
void print_review_json(std::ostream& out, const World& world, const Review& review);

/// The wiring in Graphviz's language: a node for each name, and an edge for each connection.
void print_wiring_graph(std::ostream& out, const World& world);

/// "1 try", "2 tries"
[[nodiscard]] std::string counted(std::size_t count, std::string_view one, std::string_view many);

}  // namespace ilk
