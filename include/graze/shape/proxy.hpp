#pragma once

#include <graze/shape/compound.hpp>
#include <graze/shape/convex.hpp>
#include <graze/shape/polygon/box_tree.hpp>
#include <graze/shape/polygon/total.hpp>
#include <graze/shape/translated.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace graze {

/// Anything that a `for` loop reads 2D boxes of S from.
template <class R, class S>
concept BoxRange = std::same_as<detail::item_of<R>, aabb<S, d2>>;

/// A few boxes that stand for an outline. They may overlap, and each counts by itself. With none,
/// it meets nothing. Its queries are in <graze/query/proxy.hpp>.
template <Scalar S>
class proxy {
  using box_type = aabb<S, d2>;

 public:
  using scalar = S;
  using dimension = d2;
  template <Scalar T>
  using with_scalar = proxy<T>;
  static constexpr const char* name = "proxy";
  static constexpr bool has_posable_pieces = true;

  proxy() = default;
  proxy(std::initializer_list<aabb<S, d2>> boxes) : proxy(std::span{boxes}) {}

  template <BoxRange<S> R>
  explicit proxy(R&& boxes)
      : boxes_(detail::to_vector(std::forward<R>(boxes))),
        tree_(boxes_),
        from_below_(detail::sorted_indices(boxes_.size(), [&](std::uint32_t i, std::uint32_t j) {
          return detail::compare(boxes_[i].min().y, boxes_[j].min().y);
        })) {}

  template <BoxRange<S> R>
  static result<proxy> try_make(R&& boxes) {
    return proxy(std::forward<R>(boxes));
  }

  static constexpr auto fields() { return detail::field_list(field{"boxes", &proxy::boxes}); }

  [[nodiscard]] std::span<const box_type> boxes() const { return boxes_; }
  [[nodiscard]] bool empty() const { return boxes_.empty(); }

  /// The least box round them all; `too_few_vertices` if there are none.
  result<box_type> box() const {
    if (empty()) return errc::too_few_vertices;
    return tree_.box(tree_.root());
  }

  /// For `translated`.
  result<proxy> moved_by(const vec<S, d2>& offset) const {
    if (!is_finite(offset)) return errc::not_finite;
    std::vector<box_type> out;
    for (const box_type& part : boxes_) {
      const auto moved = try_translated(part, offset);
      if (!moved) return moved.error();
      out.push_back(*moved);
    }
    return proxy(out);
  }

  /// Whether `test(box)` holds for one that touches the window.
  template <std::predicate<const aabb<S, d2>&> Test>
  bool any_box(const std::optional<box_type>& window, const Test& test) const {
    return tree_.any_in(window, [&](std::uint32_t i) -> bool { return test(boxes_[i]); });
  }

  template <std::predicate<const detail::core<S, d2>&> Test>
  bool any_piece(const detail::probe<S, d2>& wanted, const Test& test) const {
    return tree_.any_in(wanted.window, [&](std::uint32_t i) -> bool {
      wanted.name_part(i);
      return test(boxes_[i].core());
    });
  }

  /// `visit(left, right, bottom, top)` for boxes that tile the union without overlap.
  template <std::invocable<const S&, const S&, const S&, const S&> Visit>
  void for_each_tile(const Visit& visit) const {
    const S* left = side_after(nullptr);
    for (const S* right; (right = side_after(left)) != nullptr; left = right) {
      const S* covered = nullptr;
      for (const std::uint32_t i : from_below_) {
        const auto& low = boxes_[i].min();
        const auto& high = boxes_[i].max();
        if (detail::less(*left, low.x) || detail::less(high.x, *right)) continue;
        const S& bottom = covered != nullptr ? detail::greater(*covered, low.y) : low.y;
        if (!detail::less(bottom, high.y)) continue;
        visit(*left, *right, bottom, high.y);
        covered = &high.y;
      }
    }
  }

 private:
  /// The least x of a box's side that lies past `*x`, or the least of all.
  const S* side_after(const S* x) const {
    const S* best = nullptr;
    for (const box_type& part : boxes_) {
      for (const S* side : {&part.min().x, &part.max().x}) {
        if (x != nullptr && !detail::less(*x, *side)) continue;
        if (best == nullptr || detail::less(*side, *best)) best = side;
      }
    }
    return best;
  }

  std::vector<box_type> boxes_;
  detail::range_tree<S, d2> tree_;
  detail::index_list from_below_;
};

/// The area of the union, rounded once: where boxes overlap, it counts once.
template <Scalar S>
measured<S> area(const proxy<S>& shape) {
  return detail::measure<S>([&](auto lift) {
    detail::running_total<decltype(square(lift.offset(S{}, S{})))> total;
    shape.for_each_tile([&](const S& left, const S& right, const S& bottom, const S& top) {
      total.add(lift.offset(left, right) * lift.offset(bottom, top));
    });
    return total.value;
  });
}

}  // namespace graze
