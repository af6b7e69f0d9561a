// The list of shapes. Reading, printing, generating, shrinking and the pair table follow from it.
#pragma once

#include "table/any_shape.hpp"

#include <graze/query/curved.hpp>
#include <graze/shape/aabb.hpp>
#include <graze/shape/ball.hpp>
#include <graze/shape/capsule.hpp>
#include <graze/shape/centered_capsule.hpp>
#include <graze/shape/convex.hpp>
#include <graze/shape/expanded.hpp>
#include <graze/shape/frustum.hpp>
#include <graze/shape/obb.hpp>
#include <graze/shape/plane.hpp>
#include <graze/shape/point.hpp>
#include <graze/shape/posed.hpp>
#include <graze/shape/prism.hpp>
#include <graze/shape/ray.hpp>
#include <graze/shape/segment.hpp>
#include <graze/shape/triangle.hpp>
#include <graze/testing/schema.hpp>

#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace graze::harness {

/// A `convex_view` together with the points that it borrows.
template <Scalar S, Dimension D>
class kept_view {
  using V = vec<S, D>;

 public:
  using scalar = S;
  using dimension = D;
  static constexpr const char* name = "convex_view";
  static constexpr shape_traits traits = convex_view<S, D>::traits;
  static constexpr auto fields() { return detail::field_list(field{"points", &kept_view::points}); }

  static result<kept_view> try_make(const std::vector<V>& points) {
    auto kept = std::make_shared<const std::vector<V>>(points);
    const auto view = convex_view<S, D>::try_make(*kept);
    if (!view) return view.error();
    return kept_view{std::move(kept), *view};
  }

  [[nodiscard]] std::span<const V> points() const { return view_.points(); }
  [[nodiscard]] detail::core<S, D> core() const { return view_.core(); }

  result<posed<any_shape<S, D>>> moved_by(const V& offset) const {
    return posed{translated(view_, offset).frame(), any_shape<S, D>::of(*this)};
  }

 private:
  kept_view(std::shared_ptr<const std::vector<V>> kept, const convex_view<S, D>& view)
      : kept_(std::move(kept)), view_(view) {}

  std::shared_ptr<const std::vector<V>> kept_;
  convex_view<S, D> view_;
};

/// Calls `f.operator()<T>()` for each shape T. The curved ones come last.
template <Scalar S, Dimension D, class F>
void for_each_shape(const F& f) {
  const auto each = [&]<class... T>() { (f.template operator()<T>(), ...); };
  each.template
  operator()<point<S, D>, segment<S, D>, ray<S, D>, triangle<S, D>, aabb<S, D>, ball<S, D>,
             obb<S, D>, capsule<S, D>, centered_capsule<S, D>, convex<S, D>, kept_view<S, D>,
             plane<S, D>, half_space<S, D>, frustum<S, D>, anchor<S, D>, posed<any_shape<S, D>>,
             expanded<any_shape<S, D>>>();
  if constexpr (D::size == 3) {
    each.template
    operator()<prism<S>, cylinder<S>, cone<S>, centered_cylinder<S>, centered_cone<S>>();
  }
}

template <class T>
concept AnyShape = std::same_as<T, any_shape<scalar_of<T>, dimension_of<T>>>;

using detail::gen::field_type;
using detail::gen::Rotation;

}  // namespace graze::harness
