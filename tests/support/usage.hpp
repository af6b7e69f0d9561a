// Holds a query to the contract's limits on the heap and the stack.
#pragma once

#include <cstddef>
#include <functional>

namespace graze::reference {

/// Returns the bytes of stack used. A character, or a contact with many pieces, may take two
/// `times` the usual limit, and cylinders and cones four.
std::size_t expect_frugal(const char* name, const std::function<void()>& query,
                          std::size_t times = 1);

/// The same, for a query that may use the heap.
std::size_t expect_bounded_stack(const char* name, const std::function<void()>& query,
                                 std::size_t times = 1);

}  // namespace graze::reference
