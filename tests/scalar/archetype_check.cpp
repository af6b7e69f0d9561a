// Passes by compiling: the ladder asks no more of a scalar or a vector than their concepts do.
#include <graze/concepts/archetypes.hpp>
#include <graze/linear/orientation.hpp>

namespace graze::checks {

using S = archetype::scalar<ladder_of<archetype::stage>>;

bool run_formulas(const S& x, const archetype::vector<S, d3>& v, const vec<S, d2>& p) {
  const auto formula = [](auto lift, const auto& a, const auto& b) {
    return number::surd{scaled<2>(lift(a)), -lift.unit(a), length_squared(lift.offset(b, b)),
                        abs(lift(a))};
  };
  return is_finite(x) && exact_sign(formula, x, v) == orientation(p, p + p, -p) &&
         detail::compare(exact_value(formula, x, v).value, detail::magnitude(x)) == 0;
}

}  // namespace graze::checks
