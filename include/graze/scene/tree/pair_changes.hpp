// What differs between two frames' lists of pairs. Only keys count, so the handles may be stale.
#pragma once

#include <graze/scene/tree/pairs.hpp>

#include <algorithm>
#include <span>
#include <type_traits>
#include <vector>

namespace GRAZE_PER_TARGET {

namespace detail::broad {

/// The pairs that are in `own` and not in `other`.
template <class... Out>
auto list_missing(std::span<const tree_pair> own, std::span<const tree_pair> other, Out&... out) {
  using answer = result<std::conditional_t<sizeof...(Out) == 0, std::vector<tree_pair>, listing>>;
  for (const auto list : {own, other}) {
    const auto fault = std::adjacent_find(list.begin(), list.end(),
                                          [](const auto& a, const auto& b) { return a >= b; });
    if (fault != list.end()) return answer{errc::unsorted};
  }
  const auto send = [&]<class To>(To& to) {
    outlet<tree_pair, To> sink{to};
    auto next = other.begin();
    for (const tree_pair& both : own) {
      while (next != other.end() && *next < both) ++next;
      if ((next == other.end() || *next != both) && sink.put(both)) break;
    }
    return sink.done();
  };
  if constexpr (sizeof...(Out) == 0) {
    std::vector<tree_pair> found;
    const auto add = [&](const tree_pair& both) { found.push_back(both); };
    send(add);
    return answer{std::move(found)};
  } else {
    return answer{send(out...)};
  }
}

}  // namespace detail::broad

/// The pairs that are in `after` and not in `before`, in order: as a vector, or to one `Output`.
/// The error is `unsorted`, unless both lists rise strictly, as those of `all_pairs` do.
template <Output<tree_pair>... Out>
  requires(sizeof...(Out) <= 1)
auto try_began_pairs(std::span<const tree_pair> before, std::span<const tree_pair> after,
                     Out&&... out) {
  return detail::broad::list_missing(after, before, out...);
}

template <Output<tree_pair>... Out>
  requires(sizeof...(Out) <= 1)
auto began_pairs(std::span<const tree_pair> before, std::span<const tree_pair> after,
                 Out&&... out) {
  return try_began_pairs(before, after, out...).value();
}

/// The same for those that are in `before` and not in `after`.
template <Output<tree_pair>... Out>
  requires(sizeof...(Out) <= 1)
auto try_ended_pairs(std::span<const tree_pair> before, std::span<const tree_pair> after,
                     Out&&... out) {
  return detail::broad::list_missing(before, after, out...);
}

template <Output<tree_pair>... Out>
  requires(sizeof...(Out) <= 1)
auto ended_pairs(std::span<const tree_pair> before, std::span<const tree_pair> after,
                 Out&&... out) {
  return try_ended_pairs(before, after, out...).value();
}

}  // namespace GRAZE_PER_TARGET
