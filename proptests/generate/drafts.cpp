#include "generate/drafts.hpp"

#include <optional>

namespace graze::harness {
namespace {

gen::exact drafted(const exact& x) { return gen::exact{x.get_mpq_t()}; }
exact tabled(const gen::exact& x) { return exact{x.backend().data()}; }

}  // namespace

gen::number_line number_line_of(const format& numbers) {
  using family = gen::number_line::family;
  return {numbers.is_fixed()      ? family::fixed
          : numbers.is_floating() ? family::floating
                                  : family::fractions,
          numbers.digits(),
          drafted(power_of_two(numbers.least_exponent())),
          drafted(numbers.lowest()),
          drafted(numbers.highest()),
          [&numbers](const gen::exact& x) -> std::optional<gen::exact> {
            const value rounded = numbers.round(tabled(x));
            if (rounded.saturated()) return {};
            return drafted(rounded.number());
          }};
}

gen::draft draft_of(const value& given, const schema& type, std::size_t dimension) {
  if (type.type == schema::kind::any_shape) {
    return draft_of(given, shape_schema(given.text(), dimension), dimension);
  }
  gen::draft out{&type};
  if (out.is(schema::kind::number)) out.numbers.push_back(drafted(given.number()));
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (type.parts.empty()) {
      out.numbers.push_back(drafted(given[i].number()));
    } else {
      out.parts.push_back(draft_of(given[i], out.slot(i), dimension));
    }
  }
  return out;
}

value value_of(const gen::draft& given) {
  if (given.is(schema::kind::number)) return value::number(tabled(given.numbers.front()));
  if (!given.is(schema::kind::record)) {
    value out = value_of(given.numbers);
    for (const gen::draft& item : given.parts) out.items().push_back(value_of(item));
    return out;
  }
  value out = value::record(given.type->name);
  for (std::size_t i = 0; i < given.parts.size(); ++i) {
    out.set(given.slot(i).key, value_of(given.parts[i]));
  }
  return out;
}

value value_of(const gen::coords& given) {
  value out = value::list();
  out.items().reserve(given.size());
  for (const gen::exact& x : given) out.items().push_back(value::number(tabled(x)));
  return out;
}

}  // namespace graze::harness
