// GJK in plain doubles, on the prepared pair. It only proposes: what it finds counts once an
// enclosure has confirmed it, as a plane between the shapes or as a point that both hold.
#pragma once

#include <graze/query/convex/extreme.hpp>
#include <graze/query/convex/gjk_simplex.hpp>
#include <graze/query/convex/pair_storage.hpp>

#include <array>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// Far more than a proposer that will succeed takes. After it comes the exact search.
inline constexpr int most_proposal_steps = 64;

/// In the pair's unit. A proposer takes what is shorter for rounding noise, and nothing rests on
/// it.
inline constexpr double proposal_noise = 0x1p-44;

template <std::size_t N>
bool is_clear_of_zero(const gjk_simplex<N>& held) {
  return !held.is_full() && held.gap_squared > proposal_noise * proposal_noise;
}

/// Somewhere near the middle of the differences b - a.
template <Scalar S, Dimension D>
number::enclosed_column<number::coarse, D::size> middle_difference(
    const prepared_pair<S, D>& pair) {
  const auto opposite = [&](int side) {
    const int count = pair.shape(side).vertex_count;
    return pair.shape(side).kind == layout::loop ? count / 2 : count - 1;
  };
  return scaled<-1>(pair.gap({0, 0}).a + pair.gap({opposite(0), opposite(1)}).a);
}

/// The support points of the set of differences b - a.
template <Scalar S, Dimension D>
class support_map {
  static constexpr std::size_t N = D::size;
  using point = rough_vector<N>;
  using coarse = number::coarse;

 public:
  prepared_pair<S, D>* pair;

  explicit support_map(prepared_pair<S, D>& prepared) : pair(&prepared) {}

  [[nodiscard]] rough_difference<N> at(const vertex_ids& ids) const {
    return {pair->gap(ids).a.mid, ids};
  }

  /// The difference that is least along n. In a long list it may be one that only seems so.
  [[nodiscard]] GRAZE_FLATTEN rough_difference<N> lowest(const point& n) {
    const int i = lowest(0, -n), j = lowest(1, n);
    if (!pair->is_tabulated(0) || !pair->is_tabulated(1)) [[unlikely]] {
      return {untabulated_gap(i, j), {i, j}};
    }
    return {pair->tabulated_gap(i, j), {i, j}};
  }

  /// The vertices may be those of other shapes. Walks go on from them.
  vertex_ids start_at(const vertex_ids& ids) {
    for (const std::size_t k : {0U, 1U})
      cursors_[k] =
          ids[k] >= 0 && ids[k] < pair->shape(static_cast<int>(k)).vertex_count ? ids[k] : 0;
    return cursors_;
  }

  /// Encloses how far along n the lowest difference is, given what `lowest` found for n.
  [[nodiscard]] GRAZE_WHOLE number::enclosed<coarse> floor_along(const point& n,
                                                                 const vertex_ids& found) const {
    auto along = number::exactly(n);
    auto level = dot(along, pair->gap(found).a) / length(along);
    level.error += 2 * vertex_table<N>::selection_error;
    for (const int side : {0, 1}) {
      if (!pair->is_tabulated(side) &&
          !is_in_pit(side, found[side == 0 ? 0 : 1], negated_if(side == 0, along)))
        level.error = number::infinite_double;
    }
    return level;
  }

 private:
  [[nodiscard]] GRAZE_WHOLE point untabulated_gap(int i, int j) const { return at({i, j}).at; }

  [[nodiscard]] int lowest(int side, const point& n) {
    const int count = pair->shape(side).vertex_count;
    if (count == 1) return 0;
    if (!pair->is_tabulated(side)) return walk(side, n);
    const auto& table = pair->table(side);
    if (count > 3) return static_cast<int>(table.lowest(n, static_cast<std::size_t>(count)));
    const double first = dot(n, table[0]).value, second = dot(n, table[1]).value;
    const int best = second < first ? 1 : 0;
    if (count == 2) return best;
    // A branch here could not be predicted.
    return best + (2 - best) *
                      static_cast<int>(dot(n, table[2]).value < (second < first ? second : first));
  }

  GRAZE_WHOLE int walk(int side, point n) {
    point along = side == 0 ? n : pair->unturned({n}).mid;
    const auto level_of = [&](int i) { return dot(along, pair->local(side, i).mid).value; };
    int& cursor = cursors_[side == 0 ? 0 : 1];
    int known = cursor;
    double level = level_of(known);
    return cursor = extreme_vertex(pair->shape(side), cursor, [&](int i, int j) {
             if (i != known) level = level_of(known = i);
             return sign_of(coarse{level - level_of(j)});
           });
  }

  [[nodiscard]] GRAZE_NOINLINE bool is_in_pit(int side, int i,
                                              const typename prepared_pair<S, D>::vector& n) const {
    auto along = side == 0 ? n : pair->unturned(n);
    auto base = pair->local(side, i);
    bool all = true;
    for_each_neighbour(pair->shape(side), i, [&](int k) {
      all = all && sure_sign(dot(along, pair->local(side, k) - base)) > 0;
    });
    return all;
  }

  vertex_ids cursors_{};
};

/// Encloses a weighted mean of the corners. The cores' distance cannot exceed its length.
template <Scalar S, Dimension D>
GRAZE_WHOLE number::enclosed_column<number::coarse, D::size> nearest_mean(
    const prepared_pair<S, D>& pair, const gjk_simplex<D::size>& held) {
  using weight = number::enclosed<number::coarse>;
  const std::size_t last = held.corners.size() - 1;
  auto rest = number::exactly<number::coarse>(1, 1);
  typename prepared_pair<S, D>::vector sum{};
  for (std::size_t k = 0; k < last; ++k) {
    // Shrunk, so that they surely leave the last corner some weight.
    const double share = number::absolute(held.weights[k].value) * (1 - 0x1p-47);
    weight own = number::exactly<number::coarse>(share, share);
    sum = sum + pair.gap(held.corners[k].ids).a * own;
    rest = rest - own;
  }
  if (sure_sign(rest) <= 0) return number::unknown<rough_vector<D::size>>;
  rest.size = upper_bound(rest);
  return sum + pair.gap(held.corners[last].ids).a * rest;
}

/// Whether zero is strictly inside the simplex.
template <Scalar S, Dimension D>
GRAZE_WHOLE bool surely_encloses(const prepared_pair<S, D>& pair,
                                 const gjk_simplex<D::size>& held) {
  if (!held.is_full()) return false;
  const auto at = [&](std::size_t k) { return pair.gap(held.corners[k].ids).a; };
  auto a = at(0), b = at(1), c = at(2);
  int sum = 0;
  if constexpr (D::size == 2) {
    sum = sure_sign(cross(b, c)) + sure_sign(cross(c, a)) + sure_sign(cross(a, b));
  } else {
    auto d = at(3), ab = cross(a, b), cd = cross(c, d);
    sum = sure_sign(dot(b, cd)) - sure_sign(dot(a, cd)) + sure_sign(dot(ab, d)) -
          sure_sign(dot(ab, c));
  }
  return sum * sum == (D::size + 1) * (D::size + 1);
}

/// Whether the shapes, with their radii, surely penetrate.
template <Scalar S, Dimension D>
bool surely_overlaps(const prepared_pair<S, D>& pair, const gjk_simplex<D::size>& held) {
  auto reach = pair.reach();
  // Squares would lose half the digits of a reach that is only a few units.
  return (held.gap_squared < square(reach.mid).value &&
          sure_sign(reach - length(nearest_mean(pair, held))) > 0) ||
         (held.is_full() && surely_encloses(pair, held));
}

/// The answers that end a search early.
struct gjk_goal {
  bool stops_if_apart;
  bool stops_if_overlapping;
};

template <std::size_t N>
struct gjk_result {
  gjk_simplex<N> held;
  /// 1 if the shapes are proved to be further apart than the margin, and -1 to penetrate; else 0.
  int sign = 0;
  /// If it ran to its end: the lowest difference along `held.normal`.
  std::optional<vertex_ids> lowest{};

  explicit gjk_result(const rough_difference<N>& first) : held(first) {}
  explicit gjk_result(const gjk_simplex<N>& start) : held(start) {}
};

/// What still helps of the simplex at which the last search ended.
template <Scalar S, Dimension D>
GRAZE_NOINLINE gjk_simplex<D::size> resumed(support_map<S, D>& map, const simplex_cache& last) {
  const auto at = [&](std::size_t k) { return map.at(map.start_at(last.ids[k])); };
  gjk_simplex<D::size> all{at(0)};
  for (std::size_t k = 1; k < last.size && k <= D::size; ++k) all.corners.push(at(k));
  if (surely_encloses(*map.pair, all)) return all;
  gjk_simplex<D::size> held{all.corners[0]};
  for (std::size_t k = 1; k < all.corners.size(); ++k) {
    if (!held.has(all.corners[k])) held.add(all.corners[k]);
  }
  return held;
}

template <std::size_t N>
void remember(simplex_cache& last, const gjk_result<N>& found, const rough_vector<N>& n) {
  last.size = found.held.corners.size();
  for (std::size_t k = 0; k < last.size; ++k) last.ids[k] = found.held.corners[k].ids;
  last.is_parted = found.sign > 0;
  for (std::size_t k = 0; k < N; ++k) last.normal[k] = n[k].value;
}

/// For a pair that is tabulated.
template <Scalar S, Dimension D>
GRAZE_WHOLE gjk_result<D::size> run_gjk(support_map<S, D>& map, gjk_goal goal) {
  const prepared_pair<S, D>& pair = *map.pair;
  simplex_cache* const last = pair.cores->warm;
  const bool resumes = last != nullptr && last->size > 0 && !last->is_parted;
  auto n = middle_difference(pair).mid;
  if (last != nullptr && last->is_parted) {
    for (std::size_t k = 0; k < D::size; ++k) n[k] = last->normal[k];
    map.start_at(last->ids[0]);
  }
  auto reach = pair.reach() + pair.margin();
  const auto clears = [&](const rough_difference<D::size>& low) {
    number::coarse level = dot(n, low.at);
    return goal.stops_if_apart && level > 0 && square(level) > square(reach.mid) * dot(n, n) &&
           sure_sign(map.floor_along(n, low.ids) - reach) > 0;
  };
  auto out =
      resumes ? gjk_result<D::size>{resumed(map, *last)} : gjk_result<D::size>{map.lowest(n)};
  if (!resumes && clears(out.held.corners[0])) out.sign = 1;
  for (int step = 0; out.sign == 0 && step < most_proposal_steps; ++step) {
    if (goal.stops_if_overlapping && surely_overlaps(pair, out.held)) out.sign = -1;
    if (out.sign != 0 || !is_clear_of_zero(out.held)) break;
    n = out.held.normal;
    auto next = map.lowest(n);
    if (clears(next)) {
      out.sign = 1;
    } else if (out.held.has(next) || !out.held.add(next)) {
      out.lowest = next.ids;
      break;
    }
  }
  if (last != nullptr) remember(*last, out, n);
  return out;
}

/// 1 if the shapes are proved to be apart, and -1 to penetrate; else 0.
template <Enclosable S, Dimension D>
GRAZE_NOINLINE int clearance_by_gjk(const core_pair<S, D>& cores) {
  pair_storage<S, D> prepared{cores, false};
  if (prepared.get() == nullptr) return 0;
  prepared.get()->tabulate();
  support_map<S, D> map{*prepared.get()};
  return run_gjk(map, {.stops_if_apart = true, .stops_if_overlapping = true}).sign;
}

/// Takes one core's own facet for the axis, if two of its base's neighbours seem level. Its normal
/// has fewer bits than that of two edges, and its corners tie by their numbers alone.
template <Scalar S>
GRAZE_WHOLE bool snap_to_facet(const prepared_pair<S, d3>& pair, int side, const rough_vector<3>& n,
                               contact_axis<S, d3>& axis) {
  if (pair.shape(side).vertex_count < 3) return false;
  const int base = axis.base_of(side);
  const double bar = proposal_noise * sum_of_sizes(n);
  std::array<edge_id, 2> level{};
  std::size_t count = 0;
  for_each_neighbour(pair.shape(side), base, [&](int k) {
    if (count < 2 && abs(dot(n, pair.step({side, base, k}).mid)) < bar)
      level[count++] = {side, base, k};
  });
  if (count < 2 ||
      !(sum_of_sizes(cross(pair.step(level[0]).mid, pair.step(level[1]).mid)) > proposal_noise))
    return false;
  axis.edges = level;
  axis.rank = 2;
  return true;
}

/// The features that `count` differences span, whose normal is about n.
template <Scalar S, Dimension D, class IdsAt>
contact_axis<S, D> axis_through(const prepared_pair<S, D>& pair, std::size_t count,
                                const IdsAt& ids_at, const rough_vector<D::size>& n) {
  constexpr std::size_t N = D::size;
  contact_axis<S, D> out{ids_at(0)};
  std::array<std::array<edge_id, N - 1>, 2> edges{};
  std::array<std::size_t, 2> counts{};
  for (const std::size_t own : {0U, 1U}) {
    const int side = static_cast<int>(own), base = out.base[own];
    const auto include = [&](int id) {
      if (id == base || (counts[own] > 0 && edges[own][0].to == id) || counts[own] == N - 1) return;
      edges[own][counts[own]++] = {side, base, id};
    };
    for (std::size_t k = 1; k < count; ++k) {
      const int id = ids_at(k)[own];
      if (!is_solid_box(pair.shape(side))) {
        include(id);
        continue;
      }
      for (int rest = base ^ id; rest != 0; rest &= rest - 1) include(base ^ (rest & -rest));
    }
  }
  const std::size_t most = counts[1] > counts[0] ? 1 : 0;
  out.edges = edges[most];
  out.rank = counts[most];
  if constexpr (N == 3) {
    if (counts[0] == 1 && counts[1] == 1 &&
        sum_of_sizes(cross(pair.step(edges[0][0]).mid, pair.step(edges[1][0]).mid)) >
            proposal_noise)
      out.edges[out.rank++] = edges[1][0];
    if (counts[most] == 1 && !snap_to_facet(pair, 0, n, out)) snap_to_facet(pair, 1, n, out);
  }
  if (out.is_facet()) {
    auto first = pair.step(out.edges.front()).mid;
    if constexpr (N == 2) out.reversed = cross(first, n) < 0;
    if constexpr (N == 3) out.reversed = dot(cross(first, pair.step(out.edges.back()).mid), n) < 0;
  }
  return out;
}

template <Scalar S, Dimension D>
GRAZE_WHOLE contact_axis<S, D> axis_through(const prepared_pair<S, D>& pair,
                                            const gjk_simplex<D::size>& held,
                                            const rough_vector<D::size>& n) {
  return axis_through(
      pair, held.corners.size(), [&](std::size_t k) { return held.corners[k].ids; }, n);
}

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
