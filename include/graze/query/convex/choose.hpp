// Which corners of the overlap a manifold keeps.
#pragma once

#include <graze/query/convex/erased_visitor.hpp>
#include <graze/query/convex/resumed_clip.hpp>
#include <graze/query/convex/short_list.hpp>
#include <graze/query/convex/side_by_side.hpp>
#include <graze/query/convex/support_set.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <std::size_t N>
struct manifold_corner {
  clipped_corner found{};
  /// If it is empty, the corner stands for the contact's own witnesses.
  feature_id id{};
  /// It is as deep as the contact.
  bool is_deepest = false;
  /// In the filter, if there is one.
  enclosed_corner<number::coarse, N> held{};

  constexpr manifold_corner(const clipped_corner& place, const feature_id& name, bool deepest,
                            const enclosed_corner<number::coarse, N>& enclosure)
      : found(place), id(name), is_deepest(deepest), held(enclosure) {}
};

template <Scalar S, Dimension D>
class corner_chooser {
  static constexpr std::size_t most = 2 * (D::size - 1);
  using candidate = manifold_corner<D::size>;

 public:
  constexpr corner_chooser(certifier<S, D>& signs, contact_sides& sides)
      : signs_(&signs), sides_(&sides) {}

  GRAZE_NOINLINE constexpr void run() {
    clip();
    if (crowd_.get() != nullptr) keep_outermost();
    std::size_t deepest = 0;
    for (std::size_t k = 0; k < size(); ++k) deepest += kept_[k].is_deepest ? 1U : 0U;
    if (deepest == 0) insert_deepest();
    // A lone vertex on a line is just the contact, and has no features of its own.
    for (std::size_t k = 0; deepest == 1 && on_lines_ == 1 && k < size(); ++k) {
      if (kept_[k].is_deepest && is_on_line(kept_[k].found.at)) kept_[k].id = {};
    }
    for (std::size_t i = 0; i < size(); ++i) {
      std::size_t j = i;
      for (; j > 0 && kept_[i].id < kept_[order_[j - 1]].id; --j) order_[j] = order_[j - 1];
      order_[j] = i;
    }
  }

  /// Chooses nothing, and shows every corner at which the shapes touch.
  void show_all(const erased_visitor<candidate>& visit) {
    shown_ = &visit;
    clip();
  }

  [[nodiscard]] constexpr std::size_t size() const { return kept_.size(); }

  /// In the order of their ids.
  constexpr const candidate& operator[](std::size_t k) const { return kept_[order_[k]]; }

 private:
  static constexpr bool is_on_line(const corner& c) {
    return c.kind != corner::form::on_facet && c.kind != corner::form::crossing;
  }

  [[nodiscard]] constexpr const contact_side& side_of(int side) const {
    return (*sides_)[side == 0 ? 0 : 1];
  }

  constexpr void clip() {
    if (signs_->shape(0).vertex_count + signs_->shape(0).direction_count == 1 ||
        signs_->shape(1).vertex_count + signs_->shape(1).direction_count == 1)
      return;
    for (const int side : {0, 1}) {
      const auto k = static_cast<std::size_t>(side);
      contact_side& own = (*sides_)[k];
      if (own.facing.kind == patch::form::none)
        own.facing = facing_of(*signs_, side, own.support.is_vertex());
      if (own.facing.kind == patch::form::none) return;
      view_.patches[k] = &own.facing;
      view_.has_breadth[k] = has_breadth(side);
    }
    signs_->in_filter([&](const auto& g) {
      least_ = -(g.reach() + g.margin());
      return most_ = -dot(g.normal(), g.gap(signs_->axis().base).a), true;
    });
    for (const int side : {0, 1}) {
      if (side_of(1 - side).facing.kind == patch::form::whole) return take_all(side);
    }
    if constexpr (D::size == 3) {
      if (view_.patches[0]->is_segment() && view_.patches[1]->is_segment() && lie_side_by_side())
        return;
    }
    if constexpr (Enclosable<S>) {
      if (signs_->cores->warm != nullptr && signs_->filter != nullptr && are_small_faces(view_))
        return resume_clipper(signs_->cores->warm->overlap);
    }
    run_clipper();
  }

  void resume_clipper(clip_cache& last) {
    const std::uint64_t signature = signature_of(*signs_, view_);
    if (signature == 0) return run_clipper();
    if (signature == last.signature) {
      for (std::size_t k = 0; k < last.size; ++k) offer(corner_ranked(view_, last.rank(k)));
      return;
    }
    last = {};
    run_clipper(false, &last);
    last.signature = signature;
  }

  GRAZE_NOINLINE constexpr void run_clipper(bool crossings_only = false,
                                            clip_cache* kept = nullptr) {
    clipper<S, D>{*signs_, view_}.run([&](const clipped_corner& c) {
      if (kept != nullptr) kept->add(c.rank);
      if (crossings_only && c.at.kind != corner::form::crossing) return;
      if (!are_askew_) return offer(c);
      if (clipped_corner moved = c; place_beside(moved.at)) offer(moved);
    });
  }

  [[nodiscard]] constexpr bool has_breadth(int side) const {
    const patch& own = side_of(side).facing;
    if (D::size == 3 && own.is_segment()) return false;
    return signs_->shape(side).solid || tilt_of(*signs_, side, own.plane) != 0;
  }

  /// Against a whole plane.
  GRAZE_NOINLINE constexpr void take_all(int side) {
    const patch& own = side_of(side).facing;
    if (own.kind == patch::form::whole) return;
    const patch_cursor first = first_corner(*signs_, side, own);
    patch_cursor at = first;
    for (int left = own.count; left > 0; --left) {
      offer({{corner::form::on_facet, {side, at.vertex, at.vertex}, side_of(1 - side).facing.plane},
             false,
             {side, at.slot}});
      at = neighbour_of(*signs_, side, own, at, 1);
      if (at.vertex == first.vertex) break;
    }
  }

  /// Two rods that lie side by side are clipped along the first, as in 2D.
  GRAZE_NOINLINE constexpr bool lie_side_by_side() {
    const edge_id e{0, view_.patches[0]->corners[0], view_.patches[0]->corners[1]};
    const edge_id f{1, view_.patches[1]->corners[0], view_.patches[1]->corners[1]};
    view_.is_side_by_side = signs_->sign([=](const auto& g) {
      return side_by_side(g.heading(e), g.heading(f), g.normal(), g.size);
    }) > 0;
    if (!view_.is_side_by_side) return false;
    are_askew_ = signs_->sign([=](const auto& g) {
      return dot(cross(g.heading(e), g.heading(f)), g.normal());
    }) != 0;
    run_clipper();
    view_.is_side_by_side = false;
    if (std::exchange(are_askew_, false)) run_clipper(true);
    return true;
  }

  /// An end that is not seen on the other rod counts within half of that one's radius.
  GRAZE_NOINLINE constexpr bool place_beside([[maybe_unused]] corner& c) const {
    if constexpr (D::size == 3) {
      const auto room = [c](const auto& g) {
        const auto offset = offset_squared_at(g, c);
        return square(g.radius(1 - c.own.side)) * offset.d - scaled<2>(offset.a);
      };
      if (signs_->sign(room) < 0) return false;
      if (signs_->shape(1 - c.own.side).rounded()) c.kind = corner::form::beside;
    }
    return true;
  }

  [[nodiscard]] constexpr bool is_support(int side, int i) const {
    return i < 0 || is_support_vertex(*signs_, side_of(side), side, i);
  }

  [[nodiscard]] GRAZE_WHOLE constexpr bool is_deepest(const corner& c) const {
    const int far_side = 1 - c.own.side;
    if (!is_support(c.own.side, c.own.from)) return false;
    const bool is_level = is_support(far_side, c.other.vertex) &&
                          is_support(far_side, c.other.first) &&
                          (D::size == 2 || is_support(far_side, c.other.second));
    if (c.kind == corner::form::crossing) return is_level && is_support(c.own.side, c.own.to);
    return (is_level && c.kind != corner::form::beside) || matches_depth(c);
  }

  [[nodiscard]] GRAZE_NOINLINE constexpr bool matches_depth(const corner& c) const {
    return signs_->sign([c, base = signs_->axis().base](const auto& g) {
      const auto s = overlap_at(g, c);
      const auto inset = inset_at(g, c);
      const auto gap = g.gap(base);
      return number::surd{(s.a * g.size * gap.d + dot(g.normal(), gap.a) * s.d) * inset.d,
                          -(inset.a * s.d * gap.d), g.size, number::one{}};
    }) >= 0;
  }

  /// Whether the shapes touch there, or are within the margin.
  [[nodiscard]] GRAZE_NOINLINE constexpr bool touches(const corner& c) const {
    return signs_->sign([&c](const auto& g) {
      const auto depth = depth_at(g, c, g.margin());
      return number::surd{depth.a, depth.b, depth.c, number::one{}};
    }) >= 0;
  }

  /// In the filter, if there is one.
  [[nodiscard]] constexpr enclosed_corner<number::coarse, D::size> enclosure_of(
      const corner& c) const {
    if constexpr (Enclosable<S>) {
      if (signs_->filter != nullptr) {
        // A facet that lies across the normal needs no plane of its own.
        if (c.kind == corner::form::on_facet && side_of(1 - c.own.side).is_level)
          return enclose_on_support(*signs_->filter, c.own.side, c.ids());
        return enclose(*signs_->filter, c);
      }
    }
    return {};
  }

  /// It copies nothing until the end, since g++ stalls on copies of what was just written.
  GRAZE_WHOLE constexpr void offer(const clipped_corner& found) {
    const corner& c = found.at;
    auto held = enclosure_of(c);
    // The filter's signs against the deepest overlap and against the least that counts.
    int below_most = 0, above_least = 0;
    signs_->in_filter([&](const auto&) {
      below_most = sure_sign(most_ - held.overlap);
      above_least = sure_sign(held.overlap - least_);
      return true;
    });
    if (above_least < 0) return;
    const bool deepest = below_most <= 0 && is_deepest(c);
    if (!deepest && (above_least == 0 || c.kind == corner::form::beside) && !touches(c)) return;
    feature_id id = id_of(c, is_on_line(c) && !side_of(1 - c.own.side).facing.is_segment());
    on_lines_ += is_on_line(c) ? 1 : 0;
    if (kept_.is_full() || shown_ != nullptr) return add_to_crowd({found, id, deepest, held});
    kept_.emplace(found, id, deepest, held);
  }

  /// Of more than four corners: the outermost in four directions, each a quarter turn from the
  /// last, on the two axes that the normal is least along; and the first that is as deep as the
  /// contact.
  struct crowd {
    struct entry {
      candidate own;
      /// Its point of `a`'s core in the world's axes, in the filter.
      number::enclosed_column<number::coarse, D::size> place;
    };

    // NOLINTNEXTLINE(*-use-equals-default): the list must not be cleared.
    constexpr crowd() {}

    std::size_t major = 0;
    short_list<entry, 4> outermost;
    std::optional<candidate> deepest;
  };

  GRAZE_NOINLINE constexpr void add_to_crowd(const candidate& next) {
    if (shown_ != nullptr) return (*shown_)(next);
    if constexpr (D::size == 3) {
      if (crowd_.get() == nullptr) {
        crowd_.emplace();
        std::size_t& major = crowd_.get()->major;
        for (std::size_t k = 1; k < D::size; ++k) {
          const auto lead = [k, major](const auto& g) {
            const auto n = g.to_world(g.normal());
            return abs(n[k]) - abs(n[major]);
          };
          if (signs_->sign(lead) > 0) major = k;
        }
        for (std::size_t k = 0; k < size(); ++k) rank(*crowd_.get(), kept_[k]);
      }
      rank(*crowd_.get(), next);
    }
  }

  /// True if both lie on vertices or edges of `a` that all have one coordinate k, as along the rim
  /// of a platform. That shows a tie in far shorter numbers than their places would.
  [[nodiscard]] GRAZE_NOINLINE constexpr bool share_coordinate(const corner& p, const corner& q,
                                                               std::size_t k) const {
    if (p.own.side != 0 || q.own.side != 0) return false;
    return std::ranges::all_of(std::array{p.own.to, q.own.from, q.own.to}, [&](int i) {
      return i == p.own.from || signs_->sign([e = edge_id{0, p.own.from, i}, k](const auto& g) {
        return g.to_world(g.step(e))[k];
      }) == 0;
    });
  }

  /// The sign of p's depth less q's.
  [[nodiscard]] GRAZE_NOINLINE constexpr int compare_depths(const corner& p,
                                                            const corner& q) const {
    return signs_->sign([&](const auto& g) {
      const auto s = overlap_at(g, p);
      const auto t = overlap_at(g, q);
      return s.a * t.d - t.a * s.d;
    });
  }

  /// A tie goes by the next direction. On a face that runs along the third axis it then goes up and
  /// down that by turns, and at one point of `a` to the deeper.
  GRAZE_WHOLE constexpr void rank(crowd& all, const candidate& own) {
    typename crowd::entry next{own, {}};
    signs_->in_filter(
        [&](const auto& g) { return next.place = g.to_world(own.held.places[0]), true; });
    if (own.is_deepest && (!all.deepest || own.found.rank < all.deepest->found.rank))
      all.deepest = own;
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      if (!all.outermost.is_full()) {
        all.outermost.push(next);
        continue;
      }
      auto& held = all.outermost[quarter];
      int order = 0;
      for (std::size_t turn = quarter; order == 0 && turn < quarter + 3; ++turn) {
        const bool is_third = turn == quarter + 2;
        const std::size_t k = is_third ? all.major : (all.major + 1 + turn % 2) % D::size;
        order = std::is_constant_evaluated() ? 0 : sure_sign(next.place[k] - held.place[k]);
        if (order == 0 && !share_coordinate(own.found.at, held.own.found.at, k))
          order = signs_->sign_past_filter([&](const auto& g) {
            const auto p = place_of(g, own.found.at, 0);
            const auto q = place_of(g, held.own.found.at, 0);
            return g.to_world(p.a)[k] * q.d - g.to_world(q.a)[k] * p.d;
          });
        if (is_third ? quarter % 2 == 1 : turn % 4 >= 2) order = -order;
      }
      if (order == 0) order = compare_depths(own.found.at, held.own.found.at);
      if (order > 0) held = next;
    }
  }

  GRAZE_NOINLINE constexpr void keep_outermost() {
    kept_.shorten_to(0);
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      const candidate& next = crowd_.get()->outermost[quarter].own;
      bool is_new = true;
      for (std::size_t k = 0; k < size(); ++k) is_new = is_new && kept_[k].id != next.id;
      if (is_new && !kept_.is_full()) kept_.push(next);
    }
  }

  /// In place of the shallowest point, if there is no room.
  GRAZE_NOINLINE constexpr void insert_deepest() {
    const crowd* const all = crowd_.get();
    const candidate next =
        all != nullptr && all->deepest ? *all->deepest : candidate{{}, {}, true, {}};
    if (!kept_.is_full()) return kept_.push(next);
    std::size_t slot = 0;
    for (std::size_t k = 1; k < size(); ++k) {
      const int order = compare_depths(kept_[slot].found.at, kept_[k].found.at);
      if (order > 0 ||
          (order == 0 && all == nullptr && kept_[k].found.rank < kept_[slot].found.rank))
        slot = k;
    }
    kept_[slot] = next;
  }

  certifier<S, D>* signs_;
  contact_sides* sides_;
  const erased_visitor<candidate>* shown_ = nullptr;
  clip_view view_{};
  /// The overlaps of the cores between which a corner counts, in the filter.
  number::enclosed<number::coarse> least_, most_;
  bool are_askew_ = false;
  int on_lines_ = 0;
  std::array<std::size_t, most> order_{};
  short_list<candidate, most> kept_;
  deferred<crowd> crowd_;
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
