#pragma once

#include <graze/shape/core.hpp>

#include <iterator>
#include <type_traits>
#include <utility>

namespace graze {

namespace detail {

template <class R>
using obstacle_of = std::remove_cvref_t<decltype(*std::begin(std::declval<const R&>()))>;

}  // namespace detail

/// One shape that can meet `A`, or a range of them that can be read more than once.
template <class B, class A>
concept Obstacles = ShapePair<A, B> || ShapePair<A, detail::obstacle_of<B>>;

namespace detail {

/// The obstacles' cores, with their type erased so that each move is compiled once.
template <Scalar S, Dimension D>
class obstacle_list {
 public:
  template <class B>
  explicit obstacle_list(const B& obstacles) : source_(&obstacles), scan_(&scan<B>) {}

  /// Whether `test(core)` holds for some obstacle. It stops at the first.
  template <class Test>
  bool any(const Test& test) const {
    return scan_(source_, &test, [](const void* f, const core<S, D>& obstacle) -> bool {
      return (*static_cast<const Test*>(f))(obstacle);
    });
  }

 private:
  using caller = bool (*)(const void*, const core<S, D>&);

  template <class B>
  static bool scan(const void* source, const void* test, caller call) {
    const B& obstacles = *static_cast<const B*>(source);
    if constexpr (Shape<B>) {
      return call(test, core_of(obstacles));
    } else {
      for (const auto& obstacle : obstacles) {
        if (call(test, core_of(obstacle))) return true;
      }
      return false;
    }
  }

  const void* source_;
  bool (*scan_)(const void*, const void*, caller);
};

}  // namespace detail

}  // namespace graze
