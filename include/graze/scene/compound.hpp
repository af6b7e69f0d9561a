// A body of convex parts.
#pragma once

#include <graze/query/compound.hpp>
#include <graze/shape/polygon/box_tree.hpp>
#include <graze/shape/posed.hpp>
#include <graze/shape/translated.hpp>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

template <class T>
concept PosablePart = BoundedShape<T> && Posable<T>;

template <class T>
struct part_traits {};

template <PosablePart T>
struct part_traits<T> {
  using sample = T;
  template <Scalar U>
  using with_scalar = typename in_scalar<T, U>::type;
};

template <PosablePart First, PosablePart... Rest>
  requires(SameSpace<First, Rest> && ...)
struct part_traits<std::variant<First, Rest...>> {
  using sample = First;
  template <Scalar U>
  using with_scalar =
      std::variant<typename in_scalar<First, U>::type, typename in_scalar<Rest, U>::type...>;
};

template <class R>
using part_of = std::remove_cvref_t<decltype(*std::begin(std::declval<R&>()))>;

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// A bounded convex shape with room for the body's pose, or a `std::variant` of those with one
/// scalar and dimension.
template <class T>
concept CompoundPart = requires { typename detail::part_traits<T>::sample; };

/// The union of some convex parts, which may overlap or lie apart. Results name a part by its
/// index. Copies share the parts, so `posed{pose, body}` allocates nothing. No parts is
/// `too_few_vertices`.
template <CompoundPart Part>
class compound {
  using S = scalar_of<typename detail::part_traits<Part>::sample>;
  using D = dimension_of<typename detail::part_traits<Part>::sample>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = compound<typename detail::part_traits<Part>::template with_scalar<T>>;
  static constexpr const char* name = "compound";
  static constexpr bool has_fixed_pieces = true;
  static constexpr bool has_posable_pieces = true;

  compound(std::initializer_list<Part> parts) : compound(try_make(parts).value()) {}

  template <class R>
    requires std::convertible_to<detail::part_of<R>, Part>
  explicit compound(R&& parts) : compound(try_make(std::forward<R>(parts)).value()) {}

  // It moves by copying, so that it is never left without parts.
  compound(const compound&) = default;
  compound& operator=(const compound&) = default;
  ~compound() = default;

  template <class R = std::initializer_list<Part>>
    requires std::convertible_to<detail::part_of<R>, Part>
  static result<compound> try_make(R&& parts) {
    std::vector<Part> all;
    std::vector<aabb<S, D>> boxes;
    for (auto&& part : parts) {
      boxes.push_back(
          with_shape(all.emplace_back(part), [](const auto& shape) { return bounds(shape); }));
    }
    if (all.empty()) return errc::too_few_vertices;
    return compound{detail::valid{}, {std::move(all), detail::range_tree<S, D>{boxes}}};
  }

  static constexpr auto fields() { return detail::field_list(field{"parts", &compound::parts}); }

  [[nodiscard]] std::span<const Part> parts() const { return shared_->parts; }

  /// For `bounds`.
  [[nodiscard]] const aabb<S, D>& box() const { return shared_->tree.box(shared_->tree.root()); }

  /// For `translated`, which moves each part and may change its type.
  auto moved_by(const vec<S, D>& offset) const {
    const auto move = [&](const Part& part) {
      const auto shift = [&](const auto& shape) { return try_translated(shape, offset); };
      if constexpr (Shape<Part>) {
        return shift(part);
      } else {
        return detail::map_choice(part, shift);
      }
    };
    using moved = decltype(*move(parts()[0]));
    std::vector<moved> all;
    for (const Part& part : parts()) {
      auto found = move(part);
      if (!found) return result<compound<moved>>{found.error()};
      all.push_back(*std::move(found));
    }
    return compound<moved>::try_make(all);
  }

  template <std::predicate<const detail::core<S, D>&> Test>
  bool any_piece(const detail::probe<S, D>& wanted, const Test& test) const {
    return shared_->tree.any_in(wanted.window, [&](std::uint32_t i) -> bool {
      wanted.name_part(i);
      return test(with_shape(parts()[i], [](const auto& shape) { return detail::core_of(shape); }));
    });
  }

 private:
  struct contents {
    std::vector<Part> parts;
    detail::range_tree<S, D> tree;
  };

  compound(detail::valid, contents made)
      : shared_(std::make_shared<const contents>(std::move(made))) {}

  template <class F>
  static auto with_shape(const Part& part, const F& f) {
    if constexpr (Shape<Part>) {
      return f(part);
    } else {
      return std::visit(f, part);
    }
  }

  std::shared_ptr<const contents> shared_;
};

template <class R>
  requires CompoundPart<detail::part_of<R>>
compound(R&&) -> compound<detail::part_of<R>>;

}  // namespace graze
