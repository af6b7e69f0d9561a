#include <graze/concepts/archetypes.hpp>
#include <graze/concepts/scalar.hpp>

#include <compare>
#include <complex>
#include <concepts>
#include <cstdint>
#include <string>

namespace graze::checks {

enum class flaw : unsigned char {
  none,
  inexact,
  no_default,
  no_copy,
  no_int,
  no_order,
  no_sum,
  no_difference,
  no_product,
  no_quotient,
  no_negation,
  empty_ladder,
  no_entry_to_last_stage,
  enters_as_double,
  rounds_without_flag,
  no_spacing,
};

/// A user's type with one thing wrong, so that each requirement is seen to count.
template <flaw F>
struct candidate {
  candidate()
    requires(F != flaw::no_default);
  candidate(const candidate&)
    requires(F != flaw::no_copy);
  candidate& operator=(const candidate&);
  explicit candidate(int)
    requires(F != flaw::no_int);

  bool operator==(const candidate&) const;
  std::weak_ordering operator<=>(const candidate&) const
    requires(F != flaw::no_order);
  candidate operator+(const candidate&) const
    requires(F != flaw::no_sum);
  candidate operator-(const candidate&) const
    requires(F != flaw::no_difference);
  candidate operator*(const candidate&) const
    requires(F != flaw::no_product);
  candidate operator/(const candidate&) const
    requires(F != flaw::no_quotient);
  candidate operator-() const
    requires(F != flaw::no_negation);
};

struct first_stage {};

}  // namespace graze::checks

template <graze::checks::flaw F>
struct graze::scalar_policy<graze::checks::candidate<F>> {
  using flaw = checks::flaw;
  using type = checks::candidate<F>;
  using ladder = std::conditional_t<F == flaw::empty_ladder, archetype::list<>,
                                    archetype::list<checks::first_stage, archetype::stage>>;
  using entered = std::conditional_t<F == flaw::enters_as_double, double, archetype::number>;
  using rounded = std::conditional_t<F == flaw::rounds_without_flag, type, measured<type>>;

  static constexpr bool inexact = F == flaw::inexact;

  static entered enter(checks::first_stage, const type&);
  static entered enter(archetype::stage, const type&)
    requires(F != flaw::no_entry_to_last_stage);
  static rounded round(const auto&, rounding);
  static type spacing(const type&)
    requires(F != flaw::no_spacing);
};

namespace graze::checks {

template <class... T>
constexpr bool no_scalars = (!Scalar<T> && ...);

static_assert(Scalar<archetype::scalar<>> && ExactScalar<archetype::scalar<>>);
static_assert(ExactScalar<candidate<flaw::none>>);
static_assert(Scalar<candidate<flaw::inexact>> && !ExactScalar<candidate<flaw::inexact>>);

static_assert(no_scalars<bool, char, int, unsigned, std::int64_t, long double>);
static_assert(no_scalars<void, double*, std::string, std::complex<double>, archetype::number>);
static_assert(no_scalars<const archetype::scalar<>, archetype::scalar<>&>);
static_assert(!ExactScalar<int>);

static_assert(!Scalar<candidate<flaw::no_default>>);
static_assert(!Scalar<candidate<flaw::no_copy>>);
static_assert(!Scalar<candidate<flaw::no_int>>);
static_assert(!Scalar<candidate<flaw::no_order>>);
static_assert(!Scalar<candidate<flaw::no_sum>>);
static_assert(!Scalar<candidate<flaw::no_difference>>);
static_assert(!Scalar<candidate<flaw::no_product>>);
static_assert(!Scalar<candidate<flaw::no_quotient>>);
static_assert(!Scalar<candidate<flaw::no_negation>>);
static_assert(!Scalar<candidate<flaw::empty_ladder>>);
static_assert(!Scalar<candidate<flaw::no_entry_to_last_stage>>);
static_assert(!Scalar<candidate<flaw::enters_as_double>>);
static_assert(!Scalar<candidate<flaw::rounds_without_flag>>);
static_assert(!Scalar<candidate<flaw::no_spacing>>);

using number::Number;
static_assert(Number<archetype::number> && Number<number::zero> && Number<number::one>);
static_assert(!Number<int> && !Number<double> && !Number<archetype::scalar<>>);

struct incomplete;
static_assert(Value<int> && Value<incomplete>);
static_assert(!Value<void> && !Value<int&> && !Value<int()>);

}  // namespace graze::checks
