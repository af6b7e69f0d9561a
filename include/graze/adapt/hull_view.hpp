#pragma once

#include <graze/concepts/adapter.hpp>
#include <graze/shape/convex.hpp>

#include <concepts>
#include <cstddef>
#include <iterator>
#include <memory>
#include <ranges>
#include <type_traits>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

/// A host's vector as graze's; graze's own as it is.
template <class T>
constexpr native_of<T> to_native(const T& x) {
  if constexpr (Adapted<T>) {
    return adapter<T>::to_graze(x);
  } else {
    return x;
  }
}

/// The list itself, or an adapted shape's.
template <class T>
constexpr decltype(auto) vertices_of(const T& owner) {
  if constexpr (AdaptedShape<T>) {
    return adapter<T>::vertices(owner);
  } else {
    return (owner);
  }
}

template <class T>
using vertex_list = decltype(vertices_of(std::declval<const T&>()));

template <class T>
using vertex_type = native_of<std::remove_cvref_t<decltype(std::declval<vertex_list<T>>()[0])>>;

/// Items in one block of memory, which stays when the range goes.
template <class R>
concept BorrowedBlock = std::ranges::contiguous_range<R> && std::ranges::borrowed_range<R> &&
                        !AdaptedShape<std::remove_cvref_t<R>>;

template <class List>
constexpr decltype(auto) item_at(List& list, std::size_t i) {
  if constexpr (std::ranges::random_access_range<List>) {
    return std::ranges::begin(list)[static_cast<std::ranges::range_difference_t<List>>(i)];
  } else {
    return list[static_cast<decltype(std::size(list))>(i)];
  }
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// Anything with a size and `[]` whose items are vectors, graze's or adapted; or an adapted shape.
template <class T>
concept VertexSource =
    Vector<detail::vertex_type<T>> && requires(detail::vertex_list<T> list) { std::size(list); };

/// A source of such vectors that will still be there: no temporary, but for one such as a span.
template <class T, class V>
concept VertexLender = VertexSource<std::remove_cvref_t<T>> &&
                       std::same_as<detail::vertex_type<std::remove_cvref_t<T>>, V> &&
                       (std::is_lvalue_reference_v<T> || detail::BorrowedBlock<T>);

/// The convex hull of vertices that stay in the caller's own types and containers, which must
/// outlive it unchanged. They may come in any order, and queries scan them all.
template <Scalar S, Dimension D>
class hull_view {
  using V = vec<S, D>;

 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = convex<T, D>;
  static constexpr const char* name = "convex";
  static constexpr shape_traits traits{};

  template <VertexLender<vec<S, D>> T>
  explicit hull_view(T&& owner) : hull_view(try_make(std::forward<T>(owner)).value()) {}

  /// The errors are `too_few_vertices` for none, and `not_finite`.
  template <VertexLender<V> T>
  static result<hull_view> try_make(T&& owner) {
    const auto size = static_cast<std::size_t>(std::size(detail::vertices_of(owner)));
    if (size == 0) return errc::too_few_vertices;
    if (size > detail::most_vertices) return errc::out_of_range;
    const hull_view out{source_of<T>(owner), size};
    for (std::size_t i = 0; i < size; ++i) {
      if (!is_finite(out.source_.read(out.source_.data, i))) return errc::not_finite;
    }
    return out;
  }

  static constexpr auto fields() { return field_list(field{"points", &hull_view::points}); }

  /// A lazy range of `vec`.
  [[nodiscard]] auto points() const {
    return std::views::transform(
        std::views::iota(0, static_cast<int>(size_)),
        [from = source_](int i) { return from.read(from.data, static_cast<std::size_t>(i)); });
  }

  /// For `translated`. The points are not its own to move, so it gains a frame.
  auto moved_by(const V& offset) const { return posed<hull_view>::try_make(offset, {}, *this); }

  [[nodiscard]] detail::core<S, D> core() const {
    detail::core<scalar, dimension> out{detail::layout::cloud, static_cast<int>(size_)};
    out.borrowed = true;
    out.source = &source_;
    return out;
  }

 private:
  hull_view(const detail::point_source<S, D>& source, std::size_t size)
      : source_(source), size_(size) {}

  template <class T, class Owner>
  static detail::point_source<S, D> source_of(const Owner& owner) {
    if constexpr (detail::BorrowedBlock<T>) {
      return {
          std::data(owner), [](const void* data, std::size_t i) {
            return detail::to_native(static_cast<const std::ranges::range_value_t<T>*>(data)[i]);
          }};
    } else {
      return {std::addressof(owner), [](const void* data, std::size_t i) {
                auto&& list = detail::vertices_of(*static_cast<const Owner*>(data));
                return detail::to_native(detail::item_at(list, i));
              }};
    }
  }

  detail::point_source<S, D> source_;
  std::size_t size_;
};

template <VertexSource T>
hull_view(const T&)
    -> hull_view<scalar_of<detail::vertex_type<T>>, dimension_of<detail::vertex_type<T>>>;

}  // namespace graze
