// The pairs of objects that intersect or nearly do, in one scene or between two.
//
// Pairs for a vector or a span come from one search down both trees at once. So do those for a
// callback if they are about a thousand or fewer. Past that it searches from each object of the
// first tree, which takes two or three times as long.
#pragma once

#include <graze/query/compound/distance.hpp>
#include <graze/scene/tree/dynamic_tree.hpp>
#include <graze/scene/tree/pair_search.hpp>
#include <graze/scene/tree/upright.hpp>

#include <algorithm>
#include <array>
#include <compare>
#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace graze {

/// In one scene `first` has the lower key; of two scenes, it is in the first. Pairs are ordered by
/// their first keys and then their second.
struct tree_pair {
  tree_handle first;
  tree_handle second;

  friend auto operator<=>(const tree_pair&, const tree_pair&) = default;
};

}  // namespace graze

namespace GRAZE_PER_TARGET::detail::broad {

template <class... Rest>
inline constexpr bool is_pair_output = sizeof...(Rest) == 0;

template <Output<tree_pair> Out, std::predicate<const tree_pair&>... Filter>
inline constexpr bool is_pair_output<Out, Filter...> = sizeof...(Filter) <= 1;

/// Whether the exact distance is at most `margin`.
template <class A, class B>
bool is_within(const A& a, const B& b, const scalar_of<A>& margin) {
  if constexpr (Upright<A> && Upright<B>) {
    return decide<scalar_of<A>>([&](auto lift) {
      const auto reach = thickness(lift, a) + thickness(lift, b) + lift(margin);
      return lift.sign(squared_gap(lift, a, b) - square(reach)) <= 0;
    });
  } else {
    // A shape inside a solid mesh is near none of its pieces.
    if (intersects(a, b)) return true;
    const auto any_near = [&]<class T>(const T& object, const auto& box, const auto& test) -> bool {
      if constexpr (Shape<T>) {
        return test(core_of(object));
      } else {
        probe_for<T> wanted;
        if (const auto round = box()) wanted.window = expand_clipped(*round, margin);
        return object.any_piece(wanted, test);
      }
    };
    const auto with_piece = [&](const core_for<A>& own) {
      const auto is_near = [&](const core_for<A>& other) {
        return compare_to_limit(nearest_face{own, other}, margin) <= 0;
      };
      return any_near(b, [&] { return core_bounds(own); }, is_near);
    };
    return any_near(a, [&] { return window_round(b); }, with_piece);
  }
}

/// Lists the pairs that `admits(pair)` and then `meets(object, object)`.
template <class First, class Second, class Admits, class Meets>
class pair_lister {
 public:
  /// If `is_one`, the selections are the same.
  pair_lister(const First& first, const Second& second, bool is_one, double margin,
              const Admits& admits, const Meets& meets)
      : first_(first),
        second_(second),
        is_one_(is_one),
        margin_(margin),
        admits_(&admits),
        meets_(&meets) {}

  [[nodiscard]] std::vector<tree_pair> list() const {
    std::vector<tree_pair> out;
    any_candidate([&](const slot_pair& at) {
      if (passes(at)) out.push_back(handles(at));
      return false;
    });
    std::sort(out.begin(), out.end());
    return out;
  }

  template <class Out>
  listing list(Out& out) const {
    if constexpr (Buffer<Out, tree_pair>) {
      shortlist kept{room_in<tree_pair>(out), [](const auto& a, const auto& b) { return a < b; }};
      any_candidate([&](const slot_pair& at) {
        const bool late = kept.last() != nullptr && *kept.last() < handles(at);
        if (!late && passes(at)) kept.offer(handles(at));
        return false;
      });
      return kept.finish();
    } else {
      outlet<tree_pair, Out> sink{out};
      any_sorted([&](const slot_pair& at) { return passes(at) && sink.put(handles(at)); });
      return sink.done();
    }
  }

 private:
  struct slot_pair {
    slot first;
    slot second;
  };

  [[nodiscard]] auto keys(const slot_pair& at) const {
    return std::pair{first_.all->places.key(at.first), second_.all->places.key(at.second)};
  }
  [[nodiscard]] tree_pair handles(const slot_pair& at) const {
    return {first_.all->handle(at.first), second_.all->handle(at.second)};
  }
  [[nodiscard]] bool is_backward(const slot_pair& at) const {
    return is_one_ && keys(at).first >= keys(at).second;
  }

  [[nodiscard]] bool passes(const slot_pair& at) const {
    const tree_pair both = handles(at);
    return first_.filter(both.first) && second_.filter(both.second) && (*admits_)(both) &&
           unwrap(first_.all->object(at.first), second_.all->object(at.second), *meets_);
  }

  void load(const slot_pair& at) const {
    first_.all->load(at.first);
    second_.all->load(at.second);
  }

  /// In no stated order. They are held back a little, so that their objects arrive together.
  template <class Test>
  bool any_candidate(const Test& test) const {
    std::array<slot_pair, 32> held{};
    std::size_t count = 0;
    const auto release = [&] {
      return std::ranges::any_of(std::span{held}.first(std::exchange(count, 0)), [&](slot_pair at) {
        return test(is_backward(at) ? slot_pair{at.second, at.first} : at);
      });
    };
    const auto hold = [&](slot own, slot other) {
      load(held[count++] = {own, other});
      return count == held.size() && release();
    };
    return any_near_pair(first_.all->places.by_place(), second_.all->places.by_place(), is_one_,
                         margin_, hold) ||
           release();
  }

  /// Candidates that wait to be sorted.
  struct page {  // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::array<slot_pair, 1024> items;
    std::size_t size = 0;

    bool fills_with(const slot_pair& at) {
      items[size++] = at;
      return size == items.size();
    }
  };

  template <class Test>
  bool any_on(page& found, const Test& test) const {
    const auto all = std::span{found.items}.first(found.size);
    const auto end = std::remove_if(all.begin(), all.end(),
                                    [&](const slot_pair& at) { return is_backward(at); });
    std::sort(all.begin(), end,
              [&](const slot_pair& a, const slot_pair& b) { return keys(a) < keys(b); });
    return std::any_of(all.begin(), end, test);
  }

  template <class Test>
  bool any_of_group(std::span<const slot> group, page& found, const Test& test) const {
    const auto& own = first_.all->places;
    const auto& others = second_.all->places;
    const auto hold = [&](slot a, slot b) { return load({a, b}), found.fills_with({a, b}); };
    found.size = 0;
    if (!any_near_group(own.by_place(), group, others.by_place(), margin_, hold)) {
      return any_on(found, test);
    }
    return std::ranges::any_of(group, [&](slot a) {
      return others.any_by_key_in(
          box_region{grown(own.cover_of(a), margin_)},
          [&](slot b) { return !is_backward({a, b}) && test({a, b}); }, is_one_ ? own.key(a) : 0);
    });
  }

  /// In order, with only a page to sort in: all at once if they fit, or else those of a group of
  /// first keys at a time, or else of one.
  template <class Test>
  bool any_sorted(const Test& test) const {
    page found;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    if (!any_candidate([&](const slot_pair& at) { return found.fills_with(at); })) {
      return any_on(found, test);
    }
    std::array<slot, group_size> group{};
    std::size_t count = 0;
    const auto release = [&] {
      return any_of_group(std::span{group}.first(std::exchange(count, 0)), found, test);
    };
    const auto hold = [&](slot own) {
      if (first_.filter(first_.all->handle(own))) group[count++] = own;
      return count == group.size() && release();
    };
    return first_.all->places.any_by_key(hold) || release();
  }

  First first_;
  Second second_;
  bool is_one_;
  double margin_;
  const Admits* admits_;
  const Meets* meets_;
};

template <class A, class B, class Meets, class... Rest>
auto list_pairs(const A& a, const B& b, bool is_one, double margin, const Meets& meets,
                Rest&... rest) {
  const auto lister = [&](const auto& admits) {
    return pair_lister{a.selection(), b.selection(), is_one, margin, admits, meets};
  };
  if constexpr (sizeof...(Rest) == 2) {
    return [&](auto& out, const auto& admits) { return lister(admits).list(out); }(rest...);
  } else {
    return lister([](const tree_pair&) { return true; }).list(rest...);
  }
}

inline constexpr auto do_intersect = [](const auto& a, const auto& b) { return intersects(a, b); };

template <class A, class B, class... Rest>
auto list_pairs_within(const A& a, const B& b, bool is_one, const scalar_of<A>& margin,
                       Rest&... rest) {
  using answer = result<std::conditional_t<sizeof...(Rest) == 0, std::vector<tree_pair>, listing>>;
  if (!is_finite(margin)) return answer{errc::not_finite};
  if (sign(margin) < 0) return answer{errc::negative_size};
  const auto meets = [&](const auto& x, const auto& y) { return is_within(x, y, margin); };
  return answer{list_pairs(a, b, is_one, above(rough(margin)), meets, rest...)};
}

}  // namespace GRAZE_PER_TARGET::detail::broad

namespace GRAZE_PER_TARGET {

/// The last arguments of a query for pairs. With none, it returns a vector. With an `Output`, it
/// returns a `listing`. A filter may follow that, which is asked about a pair before the exact
/// test.
template <class... Rest>
concept PairOutput = detail::broad::is_pair_output<Rest...>;

/// The pairs that intersect, in order.
template <Scene Objects, class... Rest>
  requires PairOutput<Rest...>
auto all_pairs(const Objects& scene, Rest&&... out) {
  return detail::broad::list_pairs(scene, scene, true, 0, detail::broad::do_intersect, out...);
}

/// Those of an object of `a` and an object of `b`. One that is in both pairs with itself.
template <Scene A, SceneFor<A> B, class... Rest>
  requires PairOutput<Rest...>
auto all_pairs(const A& a, const B& b, Rest&&... out) {
  return detail::broad::list_pairs(a, b, false, 0, detail::broad::do_intersect, out...);
}

/// The pairs whose exact distance is at most `margin`. Errors: `not_finite`, `negative_size`.
template <Scene Objects, class... Rest>
  requires PairOutput<Rest...>
auto try_all_pairs_within(const Objects& scene, const scalar_of<Objects>& margin, Rest&&... out) {
  return detail::broad::list_pairs_within(scene, scene, true, margin, out...);
}

template <Scene A, SceneFor<A> B, class... Rest>
  requires PairOutput<Rest...>
auto try_all_pairs_within(const A& a, const B& b, const scalar_of<A>& margin, Rest&&... out) {
  return detail::broad::list_pairs_within(a, b, false, margin, out...);
}

template <Scene Objects, class... Rest>
  requires PairOutput<Rest...>
auto all_pairs_within(const Objects& scene, const scalar_of<Objects>& margin, Rest&&... out) {
  return try_all_pairs_within(scene, margin, out...).value();
}

template <Scene A, SceneFor<A> B, class... Rest>
  requires PairOutput<Rest...>
auto all_pairs_within(const A& a, const B& b, const scalar_of<A>& margin, Rest&&... out) {
  return try_all_pairs_within(a, b, margin, out...).value();
}

}  // namespace GRAZE_PER_TARGET
