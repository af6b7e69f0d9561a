#include "row.hpp"

#include <cmath>
#include <stdexcept>

namespace bench {

void check_row(const std::string& name, const std::vector<summary>& exact,
               const std::vector<summary>& textbook) {
  std::size_t hits = 0;
  std::size_t agreed = 0;
  for (std::size_t i = 0; i < exact.size(); ++i) {
    if (exact[i].hit) ++hits;
    if (exact[i].hit == textbook[i].hit && std::abs(exact[i].value - textbook[i].value) < 0.01) {
      ++agreed;
    }
  }
  const auto require = [&](std::size_t count, std::size_t low, std::size_t high, const char* what) {
    const std::size_t percent = 100 * count / exact.size();
    if (percent >= low && percent <= high) return;
    throw std::runtime_error{name + ": " + std::to_string(percent) + "% of the cases " + what};
  };
  if (name.ends_with("/ties")) {
    require(hits, 100, 100, "touch");
  } else {
    require(hits, 30, 70, "hit");
    require(agreed, 99, 100, "agree with the textbook");
  }
}

}  // namespace bench
