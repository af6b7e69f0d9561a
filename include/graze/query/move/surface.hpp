// The surfaces that a moving shape touches, to within rounding.
//
// At an edge or corner many normals are true of one piece, and most of them would catch on the
// seams of a floor. A normal *covers* a piece that sticks out of the shape's supporting plane by no
// more than rounding. The surfaces are the fewest normals that cover all the pieces in touch, so
// neither a seam nor a lip that rounding left has one of its own. For a compound, each
// pair of pieces in touch must be covered, so its own seams have none either.
//
// Rounding here is four units, at the shape's or the piece's coordinates, and the normal's own
// error across the piece.
#pragma once

#include <graze/query/convex/contact.hpp>
#include <graze/query/convex/facets.hpp>
#include <graze/query/move/mover.hpp>
#include <graze/query/move/supporting_plane.hpp>
#include <graze/query/results/move.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

/// A bare facet's unit normal on the side of p; none if p is in its plane.
template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<vec<S, D>> normal_toward(const core<S, D>& piece, const vec<S, D>& p) {
  for (std::size_t k = 0; k < D::size; ++k) {
    const S& level = piece.held[0][k];
    if (compare(piece.held[1][k], level) != 0 || compare(piece.held[D::size - 1][k], level) != 0 ||
        compare(p[k], level) == 0)
      continue;
    return make_vec<D>([&](std::size_t i) { return S(i == k ? compare(p[k], level) : 0); });
  }
  return measure_short<S>([&](auto lift) -> std::optional<vec<S, D>> {
    const auto normal = normal_across(lift, piece);
    const int side = lift.sign(dot(normal, lift.offset(piece.held[0], p)));
    if (side == 0) return std::nullopt;
    return round_vec(lift, unit_along(negated_if(side < 0, normal))).value;
  });
}

/// The facet's unit normal; none between repeated points.
template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<vec<S, D>> facet_normal(const core<S, D>& shape, const facet& f) {
  const vec<S, D> origin = shape.origin();
  return search<S>([&](auto lift) {
    return rounded_unit(lift, normal_of(body<decltype(lift), D>{lift, shape, origin}, f));
  });
}

/// `visit(facet, flipped)` for each facet of a straight core.
template <Scalar S, Dimension D, class Visit>
void for_each_facet(const core<S, D>& shape, const Visit& visit) {
  if (lists_facets(shape)) return list_facets(shape, visit);
  if (shape.vertex_count == D::size && shape.direction_count == 0) {
    for (const bool flipped : {false, true}) visit(facet{0, 1, 2}, flipped);
    return;
  }
  exactly<S>([&](auto lift) {
    const vec<S, D> origin = shape.origin();
    return every_facet(lift, body<decltype(lift), D>{lift, shape, origin},
                       [&](const facet& f, bool flipped) { return visit(f, flipped), true; });
  });
}

/// Finds the point of a piece that a shape touches. Only the moves that report hits compile that.
template <Scalar S, Dimension D>
using hit_locator = std::optional<vec<S, D>> (*)(const core_pair<S, D>&);

template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<vec<S, D>> locate_hit(const core_pair<S, D>& cores) {
  std::optional<contact_point<S, D>> found;
  if (core_contact(cores, {}, found) != errc{} || !found) return std::nullopt;
  const auto point = found->on_a.try_point();
  return point ? std::optional{*point} : std::nullopt;
}

/// Candidate normals at one stance. A mask has a bit for each.
template <Scalar S, Dimension D>
class surface_list {
  using V = vec<S, D>;
  using piece = core<S, D>;
  static constexpr std::size_t room = 2 * D::size + 2;

 public:
  struct surface {
    supporting_plane<S, D> plane;
    move_hit<S, D> hit;
    /// How far its piece reaches along `down`, from the shape's origin.
    std::optional<S> underside;
  };

  /// Pieces within `margin` are in touch. `locate` may be null.
  surface_list(const mover<S, D>& moving, const stance<S, D>& here, const S& unit, const S& margin,
               hit_locator<S, D> locate = nullptr, const V* down = nullptr)
      : mover_(&moving),
        here_(&here),
        shape_(&here.shape),
        grown_(here.shape),
        unit_(unit),
        margin_(margin),
        locate_(locate),
        down_(down) {
    grow();
  }

  surface_list(const surface_list&) = delete;
  surface_list& operator=(const surface_list&) = delete;
  ~surface_list() = default;

  /// What follows is about this piece of the mover, which may be given at any of its stances.
  void turn_to(const stance<S, D>& own) {
    if (own.body->number != part_ || part_ == movable<S, D>::gate) change_part(*own.body);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const surface& operator[](std::size_t i) const { return items_[i]; }

  /// Drops those from `from` up to `to`.
  void erase(std::size_t from, std::size_t to) {
    for (std::size_t i = to; i < size_; ++i) items_[from + i - to] = items_[i];
    size_ -= to - from;
  }

  /// A normal that is known from before.
  void add(const V& normal) { items_[size_++] = {{*shape_, normal}, {.normal = normal}, {}}; }

  [[nodiscard]] unsigned covering(const piece& other) const {
    unsigned mask = 0;
    for (std::size_t i = 0; i < size_; ++i)
      mask |= items_[i].plane.covers(other, unit_) ? 1U << i : 0;
    return mask;
  }

  /// Adds the piece's facets that cover it, those that take least from `motion` first; or else, and
  /// if `is_bare`, the normal at its nearest point. It adds none unless the piece is in touch, or
  /// `is_known` to be.
  GRAZE_NOINLINE unsigned add_from(const piece& other, const piece_id& name, const V& motion,
                                   bool is_known, bool is_bare = false) {
    const std::size_t first = size_;
    if (size_ == room) return 0;
    if (!is_bare && is_bare_facet(other) && middle_) {
      if (const auto own = normal_toward(other, *middle_)) add_if_covering(other, *own);
      if (size_ > first && !is_known && !touches(other)) return size_ = first, 0;
    }
    if (size_ == first) {
      std::optional<parting<S, D>> found;
      if (core_separation<S, D>({&other, &grown_}, {}, found) != errc{} || !found) return 0;
      if (!is_bare && !(is_bare_facet(other) && middle_))
        add_facets(other, other, found->normal, motion, first);
      // One of them may be the face that the compound's other pieces carry on.
      if (!is_bare && part_ != 0) add_facets(*shape_, other, found->normal, motion, first);
      if (size_ == first) add(found->normal);
    }
    const auto point = locate_ != nullptr ? locate_({&other, &grown_}) : std::nullopt;
    const auto underside =
        down_ != nullptr ? reach_along(other, *down_, here_->shape.origin()) : std::nullopt;
    for (std::size_t i = first; i < size_; ++i) {
      items_[i].hit = {point, items_[i].plane.normal, name.index, name.key, name.part};
      items_[i].underside = underside;
    }
    return (1U << size_) - (1U << first);
  }

  /// The fewest that cover each piece in touch that any of them covers, and that include one of
  /// `required`, unless that is 0. Earlier ones go first.
  [[nodiscard]] GRAZE_NOINLINE unsigned least_cover(unsigned required) {
    // For each mask, whether it leaves some piece uncovered.
    std::array<bool, 1U << room> fails{};
    const unsigned all = (1U << size_) - 1;
    const auto demand = [&](unsigned mask) {
      for (unsigned m = 0; m <= all; ++m) fails[m] = fails[m] || (m & mask) == 0;
    };
    if (required != 0) demand(required);
    mover_->any_near(*here_, margin_, nullptr, [&](const stance<S, D>& own, const piece& other) {
      turn_to(own);
      const unsigned mask = covering(other);
      if (mask != 0 && !fails[all & ~mask] && touches(other)) demand(mask);
      return false;
    });
    unsigned best = all;
    for (unsigned m = all; m-- > 0;) {
      if (!fails[m] && std::popcount(m) <= std::popcount(best)) best = m;
    }
    return best;
  }

  /// Adds what the other pieces in touch need, and returns the surfaces among them all.
  GRAZE_NOINLINE unsigned gather(const V& motion) {
    piece_source<S, D> source;
    unsigned met = 0;
    mover_->any_near(*here_, margin_, &source, [&](const stance<S, D>& own, const piece& other) {
      turn_to(own);
      if (const unsigned mask = covering(other); mask != 0) {
        if ((mask & met) == 0 && touches(other)) met |= mask;
      } else {
        met |= add_from(other, source.name, motion, false);
      }
      return false;
    });
    return std::popcount(met) > 1 ? least_cover(0) : met;
  }

 private:
  /// For a `grown_` that is a copy of the shape.
  void grow() {
    const piece& shape = *shape_;
    grown_.margin = sum_of(grown_.margin, margin_, rounding::down).value;
    if (is_bare_rod(shape) && less(margin_, shape.radius)) middle_ = shape.held[0];
    if (part_ == 0 && shape.kind == layout::box && shape.frame_count == 1 &&
        every_axis<D>([&](std::size_t k) {
          return less(shape.held[0][k], negative(margin_)) && less(margin_, shape.held[1][k]);
        }))
      middle_ = shape.origin();
  }

  GRAZE_NOINLINE void change_part(const movable<S, D>& own) {
    part_ = own.number;
    piece& moved = part_shape_.emplace(own.shape);
    if (!is_zero(here_->place) && !displace(moved, here_->place)) moved = own.shape;
    shape_ = &moved;
    grown_ = moved;
    middle_.reset();
    grow();
    for (std::size_t i = 0; i < size_; ++i) items_[i].plane = {moved, items_[i].plane.normal};
  }

  [[nodiscard]] bool touches(const piece& other) const {
    return is_surely_sunk_in_facet(grown_, other) || cores_meet(other, grown_, false);
  }

  bool add_if_covering(const piece& other, const V& normal) {
    add(normal);
    const bool covers = items_[size_ - 1].plane.covers(other, unit_);
    if (!covers) --size_;
    return covers;
  }

  /// Adds those of `owner`, which is `other` or the mover's piece, in order from `first` on.
  void add_facets(const piece& owner, const piece& other, const V& nearest, const V& motion,
                  std::size_t first) {
    if (owner.rounded() || owner.curves != nullptr) return;
    const auto gain = [&](std::size_t i) { return rounded_dot(items_[i].plane.normal, motion); };
    for_each_facet(owner, [&](const facet& f, bool flipped) {
      auto own = size_ < room ? facet_normal(owner, f) : std::nullopt;
      if (own && flipped == (&owner == &other)) own = reversed(*own);
      // Where both are thin, the far side of a flat piece would cover it too.
      if (!own || !less(S{-1}, doubled(rounded_dot(*own, nearest)))) return;
      for (std::size_t i = first; i < size_; ++i) {
        if (compare(items_[i].plane.normal, *own) == 0) return;
      }
      if (!add_if_covering(other, *own)) return;
      for (std::size_t i = size_ - 1; i > first && less(gain(i - 1), gain(i)); --i)
        std::swap(items_[i - 1], items_[i]);
    });
  }

  const mover<S, D>* mover_;
  const stance<S, D>* here_;
  /// The mover's piece that the planes support, with its number.
  const piece* shape_;
  std::size_t part_ = 0;
  std::optional<piece> part_shape_;
  piece grown_;
  /// A point well inside the shape, if one is at hand.
  std::optional<V> middle_;
  S unit_;
  S margin_;
  hit_locator<S, D> locate_;
  const V* down_;
  std::array<surface, room> items_{};
  std::size_t size_ = 0;
};

}  // namespace GRAZE_PER_TARGET::detail
