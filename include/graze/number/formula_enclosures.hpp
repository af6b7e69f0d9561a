// Encloses a formula in so many limbs. Only the nodes that it needs, and that are shorter, run
// again.
#pragma once

#include <graze/number/formula_nodes.hpp>
#include <graze/number/long_root.hpp>

#include <span>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::number {

class formula_enclosures : public formula_nodes {
 public:
  using formula_nodes::formula_nodes;

  tracked_long enclosure(term x, int limbs) {
    enclose(*x.at, limbs);
    return held(x, limbs);
  }

  GRAZE_NOINLINE void enclose(node& x, int limbs) {
    const auto is_done = [&](const node& at) {
      return at.more != nullptr && at.more->enclosure.limbs >= limbs;
    };
    visit(x, 0, is_done, [&](node& at) {
      tracked_long found = evaluate(at, limbs);
      found.limbs = found.is_exact() ? all_limbs : limbs;
      if (!found.is_unknown && found.slip.exponent < 800) {
        const double slip = found.slip.clamped() + (found.is_exact() ? 0 : underflow_margin);
        const tracked next = nearby(estimate_of(found.value)) + tracked::within(0, slip);
        if (!(at.rough.slip < next.slip)) at.rough = next;
      }
      extras_of(at).enclosure = std::move(found);
      return true;
    });
  }

 private:
  /// From what was last worked out.
  [[nodiscard]] tracked_long held(term x, int limbs) const {
    if (x.at == nullptr) return {dyadic{digits{}, home()}, {}, limbs};
    const tracked_long& own = x.at->more->enclosure;
    if (own.limbs == limbs || own.is_unknown) return x.is_negated ? -own : own;
    return tracked_long::within(x.is_negated ? -own.value : own.value, own.slip, limbs);
  }

  [[nodiscard]] tracked_long evaluate(const node& at, int limbs) const {
    if (at.how >= step::rising) return evaluate_root(at, limbs);
    const tracked_long left = held(at.left, limbs);
    if (at.how == step::sqrt) return sqrt(left);
    const tracked_long right = held(at.right, limbs);
    return at.how == step::add      ? left + right
           : at.how == step::divide ? left / right
                                    : left * right;
  }

  [[nodiscard]] GRAZE_NOINLINE tracked_long evaluate_root(const node& at, int limbs) const {
    arena_vector<tracked_long> all(arena_allocator<tracked_long>{home()});
    all.reserve(at.more->inputs.size());
    for (const term& input : at.more->inputs) all.push_back(held(input, limbs));
    tracked_long known = at.more->enclosure;
    known.is_unknown = known.is_unknown || known.limbs == 0;
    return narrowed_root(std::span{all}.subspan(2), at.how == step::rising, all[0], all[1], known,
                         limbs);
  }
};

}  // namespace GRAZE_PER_TARGET::number

GRAZE_PRECISE_END
