// Queries that have no target, in `fixed64`, beside the textbook where it has them.
//
// In the `cold` and `warm` rows, 128 pairs move by about a hundredth of their width and turn by
// about a degree each frame. In the `settled` rows, hulls lie face to face, 0.001 deep, and shake
// by about 1e-5. In the `heap` rows they are the boxes of that pile.
#include <graze/query/advance.hpp>
#include <graze/query/contains.hpp>
#include <graze/query/distance.hpp>
#include <graze/query/raycast.hpp>
#include <graze/query/sweep.hpp>
#include <graze/query/warm_start.hpp>

#include <algorithm>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "harness/piles.hpp"
#include "harness/shapes.hpp"
#include "harness/workloads.hpp"
#include "textbook/gjk.hpp"

namespace bench {

template <class S>
struct summary<graze::progress<S, d3>> {
  static answer of(const graze::progress<S, d3>& move) {
    return {move.blocked, static_cast<double>(move.displacement.x)};
  }
};

namespace {

/// Stops a skin's width short.
template <class A, class B>
graze::progress<float, d3> advance_by_the_book(const A& a, const textbook::vec& motion,
                                               const B& b) {
  const auto found = textbook::sweep(a, motion, b);
  if (!found) return {motion};
  return {motion * std::max(found->t - textbook::tolerance, 0.0F), true, found->started_inside};
}

template <kind A, kind B, class Ours, class Theirs>
void add(query asks, Ours, Theirs theirs) {
  enter({"other", asks, A, B}, "fixed64", entry_for<fixed64, A, B, Ours>);
  enter_textbook<A, B>("other", asks, theirs);
}

constexpr std::size_t pairs = 128, frames = 32;

/// Pairs that each frame move by a hundredth of their width, and turn by about a degree.
trials tumbling(kind what) {
  auto now = scattered(what, 2 * pairs, 1.25, 1);
  const auto drift = scattered(what, 2 * pairs, 1, 2);
  trials out;
  for (std::size_t i = 0; i < pairs * frames; ++i) {
    const std::size_t k = i % pairs * 2;
    out.push_back({now[k], now[k + 1], {}, k / 2});
    const quaternion q = now[k].turn, by = drift[k].turn.times(0.01);
    now[k].at[0] = now[k].at[0] + drift[k].at[0] * 0.02;
    now[k].turn = quaternion{q.w + by.w, q.x + by.x, q.y + by.y, q.z + by.z}.unit();
  }
  return out;
}

/// Pairs that lie face to face, 0.001 deep, and each frame shake by about 1e-5.
trials settled(kind what) {
  const trials tied = deal({"other", query::manifold, what, what}, workload::resting, pairs, {});
  const auto shake = scattered(what, pairs * frames, 1, 3);
  trials out;
  for (std::size_t i = 0; i < shake.size(); ++i) {
    trial& next = out.emplace_back(tied[i % pairs]);
    const quaternion by = shake[i].turn.times(1e-5), yaw = shake[i % pairs].turn;
    next.pair = i % pairs;
    next.b.at[0] = next.b.at[0] + place{0, -0.001, 0} + shake[i].at[0] * 1e-5;
    next.b.turn = product({1, by.x, by.y, by.z}, quaternion{yaw.w, 0, yaw.y, 0}.unit());
  }
  return out;
}

trials heaped(kind what) {
  static std::deque<std::vector<place>> outlines;
  trials out = heap_pairs(kind::obb);
  for (trial& x : out) {
    for (figure* const own : {&x.a, &x.b}) {
      const auto [width, height, depth] = own->extent;
      std::vector<place> corners;
      for (const double u : {-width, width}) {
        for (const double v : {-height, height})
          corners.insert(corners.end(), {{u, v, -depth}, {u, v, depth}});
      }
      const auto same = std::ranges::find_if(outlines, [&](const std::vector<place>& known) {
        return (known[0] - corners[0]).length() == 0;
      });
      own->what = what;
      own->outline = same != outlines.end() ? &*same : &outlines.emplace_back(corners);
    }
  }
  return out;
}

template <kind K, class Query>
void add_frames(const std::string& name, Query ask, trials (*make)(kind) = tumbling) {
  using shape = decltype(shape_from<fixed64, K>({}));
  struct moment {
    shape a, b;
    std::size_t pair;
  };
  const auto moments = [make] {
    return each_of(make(K), [](const trial& x) {
      return moment{shape_from<fixed64, K>(x.a), shape_from<fixed64, K>(x.b), x.pair};
    });
  };
  add_row({"other/" + name + "/cold", [=] {
             return alone("fixed64", moments(), [=](const moment& x) { return ask(x.a, x.b); });
           }});
  add_row({"other/" + name + "/warm", [=] {
             const auto all = moments();
             const auto kept = std::make_shared<std::vector<graze::warm_start>>(
                 std::ranges::max(all, {}, &moment::pair).pair + 1);
             return alone("fixed64", all,
                          [=](const moment& x) { return ask(x.a, x.b, (*kept)[x.pair]); });
           }});
}

[[maybe_unused]] const bool registered = [] {
  using enum kind;
  const auto cast = [](const auto& a, const auto& b) { return graze::raycast(a, b); };
  const auto book_cast = [](const auto& a, const auto& b)
                             GRAZE_FLATTEN { return textbook::raycast(a, b); };
  add<ray, capsule>(query::raycast, cast, book_cast);
  add<obb, capsule>(
      query::contains, [](const auto& a, const auto& b) { return graze::contains(a, b); },
      [](const auto& a, const auto& b) GRAZE_FLATTEN { return textbook::contains(a, b); });
  add<capsule, obb>(
      query::sweep,
      [](const auto& a, const auto& v, const auto& b) { return graze::sweep(a, v, b); },
      [](const auto& a, const auto& v, const auto& b)
          GRAZE_FLATTEN { return textbook::sweep(a, v, b); });
  add<capsule, obb>(
      query::advance,
      [](const auto& a, const auto& v, const auto& b) { return graze::advance(a, v, b); },
      [](const auto& a, const auto& v, const auto& b)
          GRAZE_FLATTEN { return advance_by_the_book(a, v, b); });
  add<boulder, boulder>(
      query::distance, [](const auto& a, const auto& b) { return graze::distance(a, b); },
      [](const auto& a, const auto& b) GRAZE_FLATTEN { return textbook::distance(a, b); });
  const auto meet = [](auto&... x) { return graze::intersects(x...); };
  const auto measure = [](auto&... x) { return graze::distance(x...); };
  const auto touch = [](auto&... x) { return graze::contact(x...); };
  add_frames<hull>("intersects/hull-hull", meet);
  add_frames<hull>("distance/hull-hull", measure);
  add_frames<hull>("contact/hull-hull", touch);
  add_frames<hull>("contact/hull-hull/settled", touch, settled);
  const auto rest = [](auto&... x) { return graze::manifold(x...); };
  add_frames<hull>("manifold/hull-hull/settled", rest, settled);
  add_frames<hull>("manifold/hull-hull/heap", rest, heaped);
  add_frames<boulder>("intersects/boulder-boulder", meet);
  add_frames<boulder>("distance/boulder-boulder", measure);
  return true;
}();

}  // namespace
}  // namespace bench
