// The one search behind the general queries: exact GJK, with a simplex on each shape.
//
// It holds the best face of a few members, and adds a member that gains on it. Each face is
// strictly better than the last and there are finitely many, so it ends with no margin or cap.
// What "better" means is up to a goal:
//   aim(face)             the face's aim; `exists()` is false if the face cannot be the best;
//   settled(aim)          whether the face is good enough to stop at;
//   hopeless(aim, i, j)   whether to stop, given each side's vertex of most gain.
#pragma once

#include <graze/query/convex/aim.hpp>
#include <graze/query/convex/extreme.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace GRAZE_PER_TARGET::detail {

enum class descent : unsigned char {
  going_on,
  best,
  settled,
  hopeless,
  /// No face is the best: the goal improves without end.
  unbounded,
};

/// The subsets of a simplex pair that may be its best face: hinted ones first, then the largest.
class subset_order {
 public:
  constexpr subset_order(const simplex_pair& members, std::size_t most)
      : members_(&members), size_(members.size < most ? members.size : most), most_(most) {}

  /// The next subset as a mask, or 0.
  constexpr unsigned next(unsigned hint) {
    if (take(hint)) return hint;
    for (; size_ >= 2; --size_, cursor_ = 0) {
      for (; cursor_ < 1U << members_->size; ++cursor_) {
        // Old members have the low bits, and are the first to be left out.
        const unsigned mask = (1U << members_->size) - 1 - cursor_;
        if (count(mask) == size_ && take(mask)) return mask;
      }
    }
    return 0;
  }

 private:
  static constexpr std::size_t count(unsigned mask) {
    return static_cast<std::size_t>(std::popcount(mask));
  }

  constexpr bool take(unsigned mask) {
    if (mask == 0 || ((seen_ >> mask) & 1) != 0 || count(mask) > most_) return false;
    seen_ |= std::uint64_t{1} << mask;
    if (members_->on_trial && (mask >> (members_->size - 1)) == 0) return false;
    const simplex_pair chosen = members_->subset(mask);
    return chosen.base(0) >= 0 && chosen.base(1) >= 0;
  }

  const simplex_pair* members_;
  std::size_t size_;
  std::size_t most_;
  unsigned cursor_ = 0;
  std::uint64_t seen_ = 0;
};

/// The bit of a member that is wrongly in or out of `mask`, or 0 if that face is their
/// best.
template <class Face, class Aim>
constexpr unsigned misfit(const Face& flat, const Aim& aim, const simplex_pair& members,
                          unsigned mask) {
  for (const bool inside : {true, false}) {
    for (std::size_t i = 0; i < members.size; ++i) {
      if ((((mask >> i) & 1) != 0) != inside) continue;
      const member& m = members.members[i];
      if (inside ? !flat.is_alone(m) && aim.weight(m) <= 0
                 : aim.gain(m.side, flat.pair->edge_vector(m.side, flat.base_of(m.side), m.id).a) >
                       0) {
        return 1U << i;
      }
    }
  }
  return 0;
}

/// `score(edge)` for steps from a side's base vertex: enough of them to meet one that scores above
/// zero if there is any, and else one that scores zero if the face does not span all that do.
template <class Face, class Score>
constexpr void for_each_rival(const Face& flat, int side, const Score& score) {
  const auto& pair = *flat.pair;
  const auto visit = [&](int i, int j) {
    if (pair.lift.in_doubt() || flat.spans(side, i, j)) return -1;
    return score(pair.edge_vector(side, i, j).a) == 0 ? 0 : -1;
  };
  for (int k = 0; k < pair.cores->direction_count(side); ++k)
    visit(flat.base_of(side), direction_id(k));
  extreme_vertex((*pair.cores)[side], flat.base_of(side), visit);
}

/// Puts a member that gains on the face on trial in `next`, if there is one. `side` goes first.
template <class Face, class Aim, class Goal>
constexpr descent improve(const Face& flat, const Aim& aim, Goal& goal, int side,
                          simplex_pair& next) {
  const auto& pair = *flat.pair;
  const auto gain = [&](int of, int i, int j) {
    if (pair.lift.in_doubt() || flat.spans(of, i, j)) return -2;
    const int found = aim.gain(of, pair.edge_vector(of, i, j).a);
    next.tied = next.tied || (found > -2 && found < 2);
    return found;
  };
  const auto put_on_trial = [&](const member& m) {
    // Only `plain` arithmetic can find that a member gains on its own face.
    if (next.has(m)) return descent::best;
    next = next.with(m);
    next.on_trial = true;
    return descent::going_on;
  };

  for (const int of : {0, 1}) {
    for (int k = 0; k < pair.cores->direction_count(of); ++k) {
      if (gain(of, flat.base_of(of), direction_id(k)) > 0)
        return put_on_trial({of, direction_id(k)});
    }
  }
  std::array<int, 2> best = flat.base;
  for (int of = 0; of < (pair.cores->inside_out ? 1 : 2); ++of) {
    best[static_cast<std::size_t>(of)] = extreme_vertex(
        (*pair.cores)[of], flat.base_of(of), [&](int i, int j) { return gain(of, i, j); });
  }
  if (best == flat.base) return descent::best;
  if (goal.hopeless(aim, best[0], best[1])) return descent::hopeless;
  if (best[static_cast<std::size_t>(side)] == flat.base_of(side)) side = 1 - side;
  return put_on_trial({side, best[static_cast<std::size_t>(side)]});
}

/// Finds the best face of `members`, and replaces them with it and what improves on it.
template <class Pair, class Goal>
GRAZE_NOINLINE constexpr descent step_down(const Pair& pair, Goal& goal, simplex_pair& members) {
  subset_order order{members, Pair::axes + 2};
  unsigned hint = 0;
  for (unsigned mask = 0; !pair.lift.in_doubt() && (mask = order.next(hint)) != 0;) {
    hint = 0;
    simplex_pair next = members.subset(mask);
    const face flat{pair, next};
    if (!flat.independent()) continue;
    const auto aim = goal.aim(flat);
    if (!aim.exists()) continue;
    if (const unsigned wrong = misfit(flat, aim, members, mask); wrong != 0) {
      hint = mask ^ wrong;
      continue;
    }
    const int side = 1 - members.members[members.size - 1].side;
    // A face that was not compared with the rest may have equals.
    next.tied = goal.settled(aim);
    const descent found = next.tied ? descent::settled : improve(flat, aim, goal, side, next);
    if (!pair.lift.in_doubt()) members = next;
    return found;
  }
  return descent::unbounded;
}

template <class Pair, class Goal>
constexpr descent descend(const Pair& pair, Goal& goal, simplex_pair& members) {
  // Rounded arithmetic can go in circles, so `plain` alone gets a budget.
  constexpr bool inexact = requires { scalar_policy<typename Pair::S>::inexact; };
  for (int budget = 64; budget > 0; budget -= inexact ? 1 : 0) {
    const descent found = step_down(pair, goal, members);
    if (found != descent::going_on || pair.lift.in_doubt()) return found;
  }
  return descent::best;
}

/// A face to measure on, also where `plain` arithmetic left a search without one.
constexpr simplex_pair settled_face(const simplex_pair& members, std::size_t axes) {
  const unsigned all = (1U << members.size) - 1;
  if (members.size <= axes + 2) return members;
  return members.subset(all >> 1);
}

/// For goals that never stop early.
struct thorough {
  template <class Aim>
  static constexpr bool settled(const Aim&) {
    return false;
  }
  template <class Aim>
  static constexpr bool hopeless(const Aim&, int, int) {
    return false;
  }
};

}  // namespace GRAZE_PER_TARGET::detail
