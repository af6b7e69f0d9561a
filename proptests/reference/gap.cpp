// Least squares with non-negative weights, by active sets, over the generators of b - a.
#include "reference/gap.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace graze::harness {
namespace {

struct term {
  coords generator;
  /// The weights of points sum to 1. Those of directions are free.
  bool is_point;
  exact weight{};
};

const coords& lowest_along(const std::vector<coords>& points, const coords& x) {
  const coords* best = &points.front();
  exact least = dot(*best, x);
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (exact height = dot(points[i], x); height < least) {
      least = std::move(height);
      best = &points[i];
    }
  }
  return *best;
}

/// A generator on the origin's side of the plane through x. With none, the plane separates.
std::optional<term> intruder(const region& a, const region& b, const coords& x) {
  for (const coords& d : b.directions) {
    if (dot(d, x) < 0) return term{d, false};
  }
  for (const coords& d : a.directions) {
    if (dot(d, x) > 0) return term{-d, false};
  }
  coords p = lowest_along(b.points, x) - lowest_along(a.points, -x);
  if (dot(p, x) < dot(x, x)) return term{std::move(p), true};
  return {};
}

/// The weights, of any sign, that come nearest to the origin. The first term is a point.
coords best_weights(const std::vector<term>& terms) {
  const coords& base = terms.front().generator;
  const std::size_t n = terms.size() - 1;
  std::vector<coords> edges;
  for (std::size_t i = 1; i <= n; ++i) {
    edges.push_back(terms[i].is_point ? terms[i].generator - base : terms[i].generator);
  }
  std::vector<coords> gram(n, coords(n));
  coords right(n);
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j <= i; ++j) gram[i][j] = gram[j][i] = dot(edges[i], edges[j]);
    right[i] = -dot(edges[i], base);
  }
  coords weights = solve(std::move(gram), right).value();
  weights.insert(weights.begin(), 1);
  for (std::size_t i = 1; i <= n; ++i) {
    if (terms[i].is_point) weights[0] -= weights[i];
  }
  return weights;
}

/// Moves the weights toward the best, dropping each term that reaches zero on the way.
void settle(std::vector<term>& terms) {
  for (exact share; share != 1;) {
    const coords best = best_weights(terms);
    share = 1;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      const exact& now = terms[i].weight;
      if (best[i] < 0) share = std::min<exact>(share, now / (now - best[i]));
    }
    for (std::size_t i = 0; i < terms.size(); ++i) {
      terms[i].weight += (best[i] - terms[i].weight) * share;
    }
    std::erase_if(terms, [](const term& t) { return t.weight == 0; });
    std::iter_swap(terms.begin(), std::ranges::find_if(terms, &term::is_point));
  }
}

coords certified_sum(const std::vector<term>& terms) {
  coords sum(terms.front().generator.size());
  exact total;
  for (const term& t : terms) {
    if (t.weight < 0) throw std::logic_error{"the reference found a negative weight"};
    if (t.is_point) total += t.weight;
    sum = std::move(sum) + t.generator * t.weight;
  }
  if (total != 1) throw std::logic_error{"the reference's weights do not sum to 1"};
  return sum;
}

}  // namespace

coords core_gap(const region& a, const region& b) {
  std::vector<term> terms{{b.points.front() - a.points.front(), true, 1}};
  for (;;) {
    coords x = certified_sum(terms);
    auto next = is_zero(x) ? std::nullopt : intruder(a, b, x);
    if (!next) return x;
    terms.push_back(std::move(*next));
    settle(terms);
  }
}

bool in_cone(const coords& v, const std::vector<coords>& directions) {
  return is_zero(core_gap({{v}}, {{coords(v.size())}, directions}));
}

}  // namespace graze::harness
