// Holds a query to the contract's limits on the heap and the stack.
#pragma once

#include <functional>

namespace graze::meshes {

void expect_frugal(const char* name, const std::function<void()>& query);

}  // namespace graze::meshes
