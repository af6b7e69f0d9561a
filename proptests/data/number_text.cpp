#include "data/text.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>

namespace graze::harness {
namespace {

/// Far past any double, yet cheap to expand.
constexpr long largest_exponent = 9999;

class scanner {
 public:
  explicit scanner(std::string_view text) : whole_(text), rest_(text) {
    while (take(" ")) continue;
    while (rest_.ends_with(' ')) rest_.remove_suffix(1);
  }

  bool take(std::string_view any_of) {
    if (rest_.empty() || any_of.find(rest_.front()) == std::string_view::npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  int sign() {
    if (take("-")) return -1;
    take("+");
    return 1;
  }

  std::string digits() {
    const std::size_t count = std::min(rest_.find_first_not_of("0123456789"), rest_.size());
    std::string out{rest_.substr(0, count)};
    rest_.remove_prefix(count);
    return out;
  }

  [[nodiscard]] mpz_class integer(const std::string& digits) const {
    if (digits.empty()) refuse();
    return mpz_class{digits, 10};
  }

  void finish() const {
    if (!rest_.empty()) refuse();
  }

 private:
  [[noreturn]] void refuse() const {
    throw input_error{in_quotes(whole_) + " is not an integer, a decimal or a fraction"};
  }

  std::string_view whole_;
  std::string_view rest_;
};

exact power_of_ten(long exponent) {
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, static_cast<unsigned long>(std::labs(exponent)));
  return exponent < 0 ? exact{1, power} : exact{power};
}

}  // namespace

exact parse_number(std::string_view text) {
  scanner in{text};
  const int sign = in.sign();
  const std::string whole = in.digits();
  if (in.take("/")) {
    const int sign_below = in.sign();
    const mpz_class above = in.integer(whole);
    const mpz_class below = in.integer(in.digits());
    in.finish();
    if (below == 0) throw input_error{in_quotes(text) + " has a zero denominator"};
    return exact{above} / exact{below} * (sign * sign_below);
  }
  const std::string fraction = in.take(".") ? in.digits() : "";
  const mpz_class mantissa = in.integer(whole + fraction) * sign;
  mpz_class exponent;
  if (in.take("eE")) {
    exponent = in.sign();
    exponent *= in.integer(in.digits());
  }
  in.finish();
  if (abs(exponent) > largest_exponent) {
    throw input_error{in_quotes(text) + " is out of range: an exponent is at most " +
                      std::to_string(largest_exponent) + " in size"};
  }
  return mantissa * power_of_ten(exponent.get_si() - static_cast<long>(fraction.size()));
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 48;
  return '\'' + std::string{text.substr(0, longest)} + (text.size() > longest ? "...'" : "'");
}

}  // namespace graze::harness
