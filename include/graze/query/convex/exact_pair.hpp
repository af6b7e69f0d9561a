// Two cores and a contact normal in exact numbers, for the signs and values that no enclosure
// settles.
//
// It looks from the frame of the core that makes the normal, where that core's numbers are short.
#pragma once

#include <graze/query/convex/axis.hpp>

#include <cstddef>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
constexpr const pose<S, D>* viewer_for(const core_pair<S, D>& cores,
                                       const contact_axis<S, D>& axis) {
  const core<S, D>& own = cores[axis.edges_of(1) > axis.edges_of(0) ? 1 : 0];
  const bool is_nested = cores.a->frame_count == 2 || cores.b->frame_count == 2;
  return is_nested || own.frames[1].rotation().is_identity() ? nullptr : &own.frames[1];
}

template <class Lift, Dimension D>
class exact_pair : public body_pair<Lift, D> {
  using base = body_pair<Lift, D>;
  using S = typename Lift::scalar;
  using V = vec<S, D>;
  using edge_vector = typename base::body_type::vector;
  using gap_type = decltype(std::declval<base>().difference(0, 0));
  using vertex_type = decltype(std::declval<typename base::body_type>().position(0));
  /// It also holds the middle of two vertices.
  using position_type = decltype(ratio{
      scaled<-1>(vertex_type{}.a + vertex_type{}.a) + vertex_type{}.a, vertex_type{}.d});

  static constexpr auto widest_normal(const edge_vector& e, const gap_type& v) {
    if constexpr (D::size == 2) {
      return -(perpendicular(e) + v.a + e);
    } else {
      return -(cross(e, cross(v.a, e)) + cross(e, cross(e, e)) + cross(e, e) + v.a + e);
    }
  }

 public:
  static constexpr bool is_exact = true;
  using vector = decltype(widest_normal({}, {}));

 private:
  /// That of the plane through an edge that faces the normal best.
  static constexpr auto widest_plane(const edge_vector& e, const vector& n) {
    if constexpr (D::size == 2) {
      return n + perpendicular(e);
    } else {
      return cross(cross(e, n), e) + cross(e, n) + cross(e, e) + n;
    }
  }

  using plane = decltype(widest_plane({}, {}));
  using fraction =
      decltype(ratio{-(-dot(plane{}, gap_type{}.a)), -(dot(plane{}, vector{}) * gap_type{}.d)});
  using place = decltype(ratio{
      position_type{}.a * fraction{}.d + vector{} * (fraction{}.a * position_type{}.d) +
          position_type{}.a * position_type{}.d,
      position_type{}.d* fraction{}.d + position_type{}.d* position_type{}.d});

 public:
  /// The normal's squared length.
  decltype(length_squared(vector{})) size;

  GRAZE_NOINLINE constexpr exact_pair(Lift stage, const core_pair<S, D>& pair,
                                      const contact_axis<S, D>& axis)
      : base(stage, pair, viewer_for(pair, axis)), viewer_(viewer_for(pair, axis)) {}

  /// In the world's axes, where a third core can join them.
  constexpr exact_pair(Lift stage, const core_pair<S, D>& pair)
      : base(stage, pair), viewer_(nullptr) {}

  GRAZE_NOINLINE constexpr void aim(const contact_axis<S, D>& axis) {
    normal_ = normal_of(*this, axis);
    size = length_squared(normal_);
  }

  [[nodiscard]] constexpr const vector& normal() const { return normal_; }

  [[nodiscard]] constexpr const auto& points(int side) const {
    return side == 0 ? this->a : this->b;
  }
  [[nodiscard]] constexpr position_type position(int side, int i) const {
    const auto p = points(side).position(i);
    return {number::widened<decltype(position_type::a)>(p.a), p.d};
  }

  /// Of a rod, whose ends share their divisor.
  [[nodiscard]] GRAZE_NOINLINE constexpr position_type middle(const edge_id& e) const {
    const auto p = points(e.side).position(e.from);
    return {number::widened<decltype(position_type::a)>(
                scaled<-1>(p.a + points(e.side).position(e.to).a)),
            p.d};
  }

  [[nodiscard]] constexpr auto gap(const vertex_ids& ids) const {
    return this->difference(ids[0], ids[1]);
  }
  [[nodiscard]] constexpr auto heading(const edge_id& e) const {
    return points(e.side).heading(e.from, e.to);
  }
  [[nodiscard]] constexpr auto step(const edge_id& e) const { return heading(e); }
  [[nodiscard]] constexpr auto box_axis(int side, std::size_t k) const {
    return heading({side, 0, 1 << k});
  }

  /// From one vertex to another. Within a core it is only a direction, and has no weight.
  [[nodiscard]] GRAZE_NOINLINE constexpr auto between(const member& p, const member& q) const {
    using step_type = ratio<decltype(-gap_type{}.a + edge_vector{}), decltype(gap_type::d)>;
    if (p.side == q.side)
      return step_type{number::widened<decltype(step_type::a)>(heading({p.side, p.id, q.id})), {}};
    const auto found = p.side == 0 ? gap({p.id, q.id}) : gap({q.id, p.id});
    return step_type{number::widened<decltype(step_type::a)>(negated_if(p.side == 1, found.a)),
                     found.d};
  }

  [[nodiscard]] constexpr auto radius(int side) const {
    return radius_of(this->lift, (*this->cores)[side]);
  }
  [[nodiscard]] constexpr auto reach() const { return this->cores->reach(this->lift); }
  [[nodiscard]] constexpr auto margin() const { return this->lift(this->cores->margin); }

  /// The step, in the pair's axes.
  [[nodiscard]] GRAZE_NOINLINE constexpr auto from_world(const V& from, const V& to) const {
    const auto v = this->lift.offset(from, to);
    using turned = decltype(ratio{view().back(v), view().norm});
    if (viewer_ == nullptr)
      return turned{number::widened<decltype(turned::a)>(v), decltype(turned::d){number::one{}}};
    const auto matrix = view();
    return turned{matrix.back(v), matrix.norm};
  }

  [[nodiscard]] constexpr auto motion() const {
    return from_world(this->cores->motion.from, this->cores->motion.to);
  }

  [[nodiscard]] constexpr edge_vector from_world(const V& v) const {
    return number::widened<edge_vector>(from_world(V{}, v).a);
  }

  /// Times a factor that is the same for all vectors.
  template <class Column>
  [[nodiscard]] GRAZE_NOINLINE constexpr auto to_world(const Column& v) const {
    return viewer_ != nullptr ? view() * v : number::widened<decltype(view() * v)>(v);
  }

  [[nodiscard]] GRAZE_NOINLINE constexpr edge_vector skew(bool second) const
    requires(D::size == 3)
  {
    const auto unit = this->lift.unit(S{1});
    using part = decltype(scaled<4>(unit) + unit + unit);
    const number::column<part, 3> own{
        scaled<4>(unit), second ? part{-scaled<3>(unit)} : part{scaled<2>(unit)}, unit};
    const pose<S, D>& frame = this->cores->a->frames[1];
    if (viewer_ == &frame || (viewer_ == nullptr && frame.rotation().is_identity()))
      return number::widened<edge_vector>(own);
    if (viewer_ != nullptr) return number::widened<edge_vector>(this->a.rotated(own));
    return number::widened<edge_vector>(turn_of(this->lift, frame.rotation()) * own);
  }

  /// In the frame that holds the side's anchors.
  [[nodiscard]] GRAZE_NOINLINE constexpr auto own(int side, const place& p) const {
    const core<S, D>& shape = (*this->cores)[side];
    const auto q = with_outer_frame(side, [&](const auto& frame) { return frame.unplaced(p); });
    return ratio{q.a - this->lift(shape.frame_count > 0 ? V{} : shape.origin()) * q.d, q.d};
  }

  [[nodiscard]] GRAZE_NOINLINE constexpr auto own_direction(int side, const vector& v) const {
    return with_outer_frame(side, [&](const auto& frame) { return frame.unrotated(v); });
  }

  // Each result has one type, so that what follows is compiled once.

  template <class Column>
  static constexpr vector as_normal(const Column& n) {
    return shortened(number::widened<vector>(n));
  }

  template <class Column>
  static constexpr auto squared(const Column& v) {
    return length_squared(v);
  }

  template <class A, class Divisor>
  [[nodiscard]] constexpr fraction quotient(const A& x, const Divisor& d) const {
    const bool flip = this->lift.sign(d) < 0;
    return {negated_if(flip, x), negated_if(flip, d)};
  }

  /// For d > 0, in a type of its own.
  template <class A, class Divisor>
  static constexpr auto fraction_of(const A& x, const Divisor& d) {
    return ratio{x, d};
  }

  template <class Ratio>
  static constexpr place as_point(const Ratio& p) {
    return {number::widened<decltype(place::a)>(p.a), p.d};
  }

  template <class Column>
  GRAZE_NOINLINE static constexpr place advanced(const position_type& p, const Column& along,
                                                 const fraction& by) {
    return as_point(ratio{p.a * by.d + along * (by.a * p.d), p.d * by.d});
  }

 private:
  [[nodiscard]] constexpr auto view() const { return turn_of(this->lift, viewer_->rotation()); }

  template <class F>
  [[nodiscard]] constexpr auto with_outer_frame(int side, const F& f) const {
    const core<S, D>& shape = (*this->cores)[side];
    if (shape.frame_count < 2) return f(points(side));
    core<S, D> bare;
    bare.place_in(shape.frames[1]);
    return f(typename base::body_type{this->lift, bare, this->origin});
  }

  const pose<S, D>* viewer_;
  vector normal_;
};

}  // namespace GRAZE_PER_TARGET::detail
