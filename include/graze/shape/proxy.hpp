#pragma once

#include <graze/shape/compound.hpp>
#include <graze/shape/convex.hpp>
#include <graze/shape/polygon/box_tree.hpp>
#include <graze/shape/polygon/box_union.hpp>
#include <graze/shape/translated.hpp>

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
  explicit proxy(R&& boxes) : boxes_(detail::to_vector(std::forward<R>(boxes))), tree_(boxes_) {}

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

 private:
  std::vector<box_type> boxes_;
  detail::range_tree<S, d2> tree_;
};

/// The area of the union, rounded once: where boxes overlap, it counts once. It allocates.
template <Scalar S>
measured<S> area(const proxy<S>& shape) {
  const detail::box_union<S> all{shape.boxes()};
  return detail::measure<S>([&](auto lift) {
    const auto length = [&](const S& from, const S& to) { return lift.offset(from, to); };
    const detail::running_total<decltype(length(S{}, S{}))> height;
    detail::running_total<decltype(length(S{}, S{}) * height.value)> total;
    all.for_each_strip(length, [&](const S& left, const S& right, const auto& covered) {
      total.add(length(left, right) * covered);
    });
    return total.value;
  });
}

}  // namespace graze
