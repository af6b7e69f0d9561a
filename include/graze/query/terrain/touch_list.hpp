// Step 1 of contact_set.hpp: the pieces that a body touches, and how each one's own way stands.
#pragma once

#include <graze/query/convex/small_vector.hpp>
#include <graze/query/terrain/exposure.hpp>
#include <graze/query/terrain/near_pieces.hpp>
#include <graze/query/terrain/touch.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
class touch_list {
  using V = vec<S, D>;
  using piece = core<S, D>;
  using way = piece_separation<S, D>;
  using entry = touch<S, D>;
  static constexpr std::size_t none = entry::none;

 public:
  const obstacle_list<S, D>* terrain;
  const piece* body;
  small_vector<entry, 24> touches;

  /// `parts`, if given, are those of which the body is one.
  touch_list(const near_pieces<S, D>& nearby, const V& preferred,
             const obstacle_list<S, D>* parts = nullptr)
      : terrain(nearby.terrain),
        body(nearby.body),
        nearby_(&nearby),
        preferred_(preferred),
        siblings_(parts) {}

  [[nodiscard]] core_pair<S, D> pair_with(const piece& other) const {
    return nearby_->pair_with(other);
  }
  [[nodiscard]] pair_exit<S, D> own_exit(std::size_t i) const {
    return {&touches[i].piece, body, &touches[i].own};
  }

 protected:
  GRAZE_NOINLINE errc gather() {
    errc code{};
    nearby_->any([&](const piece& other, const piece_source<S, D>& source) {
      const core_pair<S, D> cores = pair_with(other);
      const V lean = lean_for(other, source);
      std::optional<entry> found{left_empty()};
      code = cores.curves() != nullptr ? find_curved_touch(cores, lean, found)
                                       : find_straight_touch(cores, lean, found);
      if (found) {
        found->source = source;
        touches.push(*found);
      }
      return code != errc{};
    });
    return code;
  }

  /// The sign of the way's normal along the front of a one-sided piece.
  [[nodiscard]] GRAZE_NOINLINE int frontness(const entry& own, const way& out) const {
    if (!own.is_sided()) return 1;
    if (own.piece.curves != nullptr || (body->curves != nullptr && !own.stand_in))
      return sign(rounded_dot(out.normal, lean_for(own.piece, own.source)));
    return with_straight_pair(own, [&](const core_pair<S, D>& cores) {
      certifier<S, D> signs{cores};
      signs.aim(out.axis);
      const outward_facet front = own.front_facet();
      const int by_winding = own.source.sides.winding == 0
                                 ? 1
                                 : tilt_of(signs, 0, front.at) * (front.flipped ? -1 : 1);
      return std::min(by_winding, own.source.front ? lean_of(signs, *own.source.front) : 1);
    });
  }

  /// It is worked out only when it is first needed.
  GRAZE_NOINLINE standing judge(std::size_t i) {
    entry& own = touches[i];
    if (own.state != standing::unknown) return own.state;
    const int front = frontness(own, own.own);
    const bool is_solid_behind = own.source.sides.is_solid_behind;
    if (front < 0) return own.state = is_solid_behind ? standing::hidden : standing::rear;
    if (is_hidden(i)) return own.state = standing::hidden;
    if (front == 0 && !is_solid_behind) return own.state = standing::rear;
    return own.state = is_hidden_in_body(own) ? standing::hidden_in_body : standing::exposed;
  }

  /// Both sides of a triangle in 3D, or a segment in 2D, are surfaces of any union.
  static bool is_sheet(const piece& own) {
    return own.vertex_count == D::size && own.direction_count == 0 && !own.rounded();
  }

  [[nodiscard]] std::size_t index_of(const piece& other) const {
    for (std::size_t k = 0; k < touches.size(); ++k) {
      if (is_same_piece(touches[k].piece, other)) return k;
    }
    return none;
  }

 private:
  /// Ties go to the front.
  [[nodiscard]] V lean_for(const piece& other, const piece_source<S, D>& source) const {
    if (source.sides.winding == 0) return source.front.value_or(preferred_);
    const V normal = facet_normal(other, {0, 1, 2}).value_or(V{});
    return (source.sides.winding > 0) == (D::size == 2) ? reversed(normal) : normal;
  }

  /// `use(pair)` for the straight pair that has the touch's features.
  template <class Use>
  [[nodiscard]] auto with_straight_pair(const entry& own, const Use& use) const {
    if (!own.stand_in) return use(pair_with(own.piece));
    const piece point{layout::cloud, 1, *own.stand_in};
    return use(core_pair<S, D>{.a = &own.piece, .b = &point, .margin = doubled(stand_off(*body))});
  }

  [[nodiscard]] bool is_hidden(std::size_t i) {
    entry& own = touches[i];
    if (own.piece.curves != nullptr || (body->curves != nullptr && !own.stand_in)) return false;
    if (own.own.face && is_sheet(own.piece)) return false;
    const auto note = [&](std::size_t k) {
      if (own.hider == none || compare_touches(touches[k], touches[own.hider], *body) > 0)
        own.hider = k;
    };
    return with_straight_pair(own, [&](const core_pair<S, D>& cores) {
      const feature_in_union<S, D> feature{cores, own.own.axis, 0, own.feature,
                                           own.stand_in ? nullptr : &own.own.normal};
      // A piece that holds the witness is no further from the body than the way is long.
      bool is_in_doubt =
          own.stand_in || (own.own.sign > 0 && !less(own.own.depth.value, nearby_->margin));
      for (std::size_t k = 0; k < touches.size(); ++k) {
        const coverage found = k == i ? coverage::none : feature.coverage_by(touches[k].piece);
        if (found == coverage::whole) note(k);
        is_in_doubt = is_in_doubt || found == coverage::unknown;
      }
      if (own.hider != none || !is_in_doubt) return own.hider != none;
      bool found = false;
      const auto use = [&](contact_measure<S, D>& measure) {
        found = is_contact_hidden(measure, 0, *terrain, [&](const piece& other) {
          if (const std::size_t k = index_of(other); k != none) note(k);
        });
        return errc{};
      };
      static_cast<void>(own.stand_in ? with_contact(cores, own.own.normal, use)
                                     : with_way(cores, own.own.exact, true, use));
      return found;
    });
  }

  /// A facet of the terrain that meets a mere edge or vertex has a true normal, whatever hides
  /// that.
  [[nodiscard]] GRAZE_NOINLINE bool is_hidden_in_body(const entry& own) const {
    const core_pair<S, D> cores = pair_with(own.piece);
    if (siblings_ == nullptr || cores.curves() != nullptr || (own.own.face && !own.meets_facet()))
      return false;
    bool found = false;
    static_cast<void>(with_way(cores, own.own.exact, true, [&](contact_measure<S, D>& measure) {
      return found = is_contact_hidden(measure, 1, *siblings_, [](const piece&) {}), errc{};
    }));
    return found;
  }

  const near_pieces<S, D>* nearby_;
  V preferred_;
  const obstacle_list<S, D>* siblings_;
};

}  // namespace GRAZE_PER_TARGET::detail
