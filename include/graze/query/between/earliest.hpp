// The earliest meeting among pairs of moving pieces, by exact times and then by their names.
#pragma once

#include <graze/query/between/piece_pair.hpp>
#include <graze/query/between/stencil_search.hpp>
#include <graze/query/convex/deferred.hpp>
#include <graze/query/convex/solid.hpp>
#include <graze/shape/compound.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET::detail::kinetic {

template <Scalar S>
struct question {
  S clearance{};
  bool strict = false;
  bool only_decide = false;
  /// A strict question about a pair that cannot penetrate is whether it comes to touch.
  bool stops_thin = false;
};

template <Scalar S, Dimension D>
struct moving_piece {
  piece_states<S, D> states;
  const piece_source<S, D>* source;
};

template <Scalar S, Dimension D>
class earliest_meeting {
  static constexpr std::size_t N = D::size;

 public:
  explicit earliest_meeting(const question<S>& asked) : asked_(asked) {}

  /// True once no other pair can change the answer.
  GRAZE_NOINLINE bool offer(const moving_piece<S, D>& a, const moving_piece<S, D>& b) {
    const std::pair names{a.source->name, b.source->name};
    if (met_ && met_->started_inside && names_ <= names) return false;
    const auto [quick, crossing] = settle_quickly(a.states, b.states);
    if (quick == outcome::miss) return false;
    const bool is_thin = asked_.stops_thin && !can_penetrate(*a.states.start, *b.states.start);
    const bool strict = asked_.strict && !is_thin;
    const bool is_one_sided =
        b.source->front || (b.source->sides.winding != 0 && !b.source->sides.is_solid_behind);
    piece_pair<S, D>& pair = pairs_[1 - best_].emplace(a.states, b.states, asked_.clearance);
    const goal wanted{strict, asked_.only_decide && !is_one_sided, met_ ? met_->time.span.high : 1};
    auto met = quick == outcome::crossing && !strict ? std::optional{crossing_of(pair, crossing)}
                                                     : meeting_search<N>::run(pair, wanted);
    if (!met || (met->started_inside && (is_thin || is_one_sided))) return false;
    if (is_one_sided && !is_on_front(b, pair.measure(*met, strict))) return false;
    if (met_) {
      const int order = met->started_inside != met_->started_inside
                            ? (met->started_inside ? -1 : 1)
                            : pair.order(met->time, *pairs_[best_], met_->time);
      if (order > 0 || (order == 0 && names_ <= names)) return false;
    }
    best_ = 1 - best_;
    met_ = std::move(met);
    names_ = names;
    is_strict_ = strict;
    return asked_.only_decide;
  }

  /// With `only_decide`, a hit's fields mean nothing.
  GRAZE_NOINLINE std::optional<between_hit<S, D>> answer() {
    if (!met_) return std::nullopt;
    if (asked_.only_decide) return between_hit<S, D>{};
    between_hit<S, D> out = pairs_[best_]->measure(*met_, is_strict_);
    out.part_a = names_.first.part;
    out.part_b = names_.second.part;
    return out;
  }

  [[nodiscard]] const S& clearance() const { return asked_.clearance; }

 private:
  [[nodiscard]] stencil_answer settle_quickly(const piece_states<S, D>& a,
                                              const piece_states<S, D>& b) const {
    for (const auto* piece : {&a, &b}) {
      const errc fault = piece_states<S, D>{piece->start, piece->start}.fault();
      if (fault != errc{}) raise(fault);
    }
    if (a.start->has_lines() && b.start->has_lines()) raise(errc::unbounded);
    const auto is_bare = [](const piece_states<S, D>& x) {
      return x.may_deform() && !x.start->rounded();
    };
    if (sign(asked_.clearance) != 0 || !is_bare(a) || !is_bare(b)) return {};
    const auto held = [](const core<S, D>* x) {
      return std::array{&x->held.front(), &x->held[1], &x->held.back()};
    };
    const std::array all{held(a.start), held(a.end), held(b.start), held(b.end)};
    const auto corners = [&](std::size_t first, const piece_states<S, D>& x) {
      const auto count = static_cast<std::size_t>(x.start->vertex_count);
      return corner_paths<vec<S, D>>{{{all[first].data(), count}, {all[first + 1].data(), count}}};
    };
    return settle_simplices(corners(0, a), corners(2, b));
  }

  /// The front is where it faces at the start.
  static bool is_on_front(const moving_piece<S, D>& b, const between_hit<S, D>& met) {
    const vec<S, D> normal = met.normal.value_or(vec<S, D>{});
    if (const auto& front = b.source->front) {
      return decide<S>([&](auto lift) { return lift.sign(dot(lift(normal), lift(*front))) > 0; });
    }
    if constexpr (N == 2) {
      const core<S, D>& edge = *b.states.start;
      return exactly<S>([&](auto lift) {
        const auto along = turn_of(lift, edge.own_frame().rotation()) *
                           lift.offset(edge.vertex(0), edge.vertex(1));
        return lift.sign(cross(along, lift(normal))) == b.source->sides.winding;
      });
    }
    return true;
  }

  question<S> asked_;
  /// That of the earliest meeting so far, and room for the next.
  std::array<std::optional<piece_pair<S, D>>, 2> pairs_{left_empty(), left_empty()};
  std::size_t best_ = 0;
  std::optional<meeting<N>> met_;
  std::pair<piece_id, piece_id> names_;
  bool is_strict_ = false;
};

}  // namespace GRAZE_PER_TARGET::detail::kinetic
