// libFuzzer targets. No input may crash a parser, and whatever loads must save and load unchanged.
#include <graze/rational.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "io/world.hpp"

namespace {

using namespace graze;

enum class parser : unsigned char { numbers, shapes, bytes };

/// The shapes whose factories compute the most, in the scalar with the widest range.
using wide_object = std::variant<convex<double, d3>, polygon<double>, triangle_mesh<double, d3>,
                                 ball<rational, d2>>;

void require(bool holds) {
  if (!holds) std::abort();
}

template <class T>
void check_stable(const result<T>& found) {
  if (!found) return;
  // A number at the limit may take more digits in another form.
  constexpr load_limits roomy{.digits = 10'000};
  const auto saved = to_bytes(*found);
  require(to_bytes(from_bytes<T>(saved, roomy)) == saved);
  // A string from bytes need not be UTF-8.
  const auto text = try_to_json(*found);
  require(text ? to_bytes(from_json<T>(*text, roomy)) == saved : text.error() == errc::malformed);
}

template <class S>
void check_number(std::string_view text, const result<rational>& exact) {
  const auto found = try_parse_scalar<S>(text);
  const auto wanted = exact ? try_scalar_cast<S>(*exact) : result<S>{exact.error()};
  require(found.error() == wanted.error() && (!found || *found == *wanted));
  check_stable(found);
  if constexpr (FixedPoint<S>) {
    // This parser shares only its scanner with the other.
    const auto decimal = try_parse_fixed<S>(text);
    require(!decimal || !exact || *decimal == *found);
  }
}

/// With a true size and checksum, so that mutations reach the reader.
[[maybe_unused]] std::vector<std::byte> mended(std::span<const std::byte> file) {
  detail::io::byte_reader in{file, {}};
  in.read_bits(4);
  in.read_count();
  return detail::io::framed(file.subspan(in.offset(), std::max<std::size_t>(in.left(), 4) - 4));
}

template <parser Which, class... T>
void fuzz(std::string_view text) {
  if constexpr (Which == parser::numbers) {
    const auto exact = try_parse_scalar<rational>(text);
    check_stable(exact);
    check_number<fixed64>(text, exact);
    check_number<fixed<3, 2>>(text, exact);
    check_number<float>(text, exact);
    check_number<double>(text, exact);
    check_stable(try_from_json<std::int64_t>(text));
  } else if constexpr (Which == parser::shapes) {
    (check_stable(try_from_json<T>(text)), ...);
  } else {
    const auto file = std::as_bytes(std::span{text});
    for (const auto& data : {std::vector(file.begin(), file.end()), mended(file)}) {
      (check_stable(try_from_bytes<T>(data)), ...);
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  fuzz<parser::GRAZE_PARSER, game::world, game::object, wide_object, std::vector<rational>>(
      {data, size});
  return 0;
}
