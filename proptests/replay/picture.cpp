// Every scalar's case is drawn from its exact copy in `rational`, so this is compiled only once.
#include "replay/picture.hpp"

#include "table/any_shape.hpp"

#include <graze/io/svg.hpp>
#include <graze/rational.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace graze::harness {
namespace {

bool is_vector(const value& x) {
  return x.is(value::kind::list) && x.size() > 0 && x[0].is(value::kind::number);
}

template <Dimension D>
class illustrator {
 public:
  std::string draw(const request& asked, const value& answer) {
    const auto& args = asked.args.items();
    const bool moves = args.size() == 3 && args[0].is(value::kind::record) && is_vector(args[1]);
    if (moves) add_move(args[0], vector(args[1]), answer);
    const bool directed = asked.query.starts_with("support") || asked.query == "translated" ||
                          (args.size() == 3 && args[1].is(value::kind::record));
    for (std::size_t i = moves ? 2 : 0; i < args.size(); ++i) {
      if (directed && is_vector(args[i])) {
        picture_.add_arrow(V{}, vector(args[i]), {.label = next_name()});
      } else if (!args[i].is(value::kind::number)) {
        add(args[i],
            {.label = next_name() + (args[i].text().empty() ? "" : ": " + args[i].text())});
      }
    }
    if (names_used_ == 0) throw input_error{asked.query + " has no shapes or points to draw"};
    add_answer(asked.query, answer);
    return picture_.str();
  }

 private:
  using V = vec<rational, D>;

  static rational number(const value& x) {
    return rational{rational::value_type{x.number().get_mpq_t()}};
  }

  static V vector(const value& x) {
    return detail::make_vec<D>([&](std::size_t i) { return number(x[i]); });
  }

  static any_shape<rational, D> shape(const value& x) {
    const value built = scalar_named("rational").shop(D::size).build(x);
    return *static_cast<const any_shape<rational, D>*>(built.shape());
  }

  std::string next_name() { return {static_cast<char>('a' + names_used_++)}; }

  /// A point, a shape, a compound, or a list of those.
  void add(const value& x, svg_style style) {
    if (is_vector(x)) {
      picture_.add(vector(x), style);
    } else if (x.text() == "polygon" || x.text() == "chain") {
      std::vector<V> points;
      for (const value& p : x["points"].items()) points.push_back(vector(p));
      if (x.text() == "polygon") points.push_back(V{points.front()});
      picture_.add_polyline(points, style);
    } else if (x.text() == "proxy") {
      add(x["boxes"], style);
    } else if (x.text() == "compound") {
      add(x["parts"], style);
    } else if (x.is(value::kind::list)) {
      if (style.stroke.empty()) style.stroke = "slategray";
      for (const value& item : x.items()) {
        add(item, style);
        style.label.clear();
      }
    } else if (x.is(value::kind::record)) {
      picture_.add(shape(x), style);
    }
  }

  void add_move(const value& mover, const V& motion, const value& answer) {
    std::optional<hit<rational, D>> stop;
    if (const value* t = answer.find("t")) stop.emplace().t = number(*t);
    const value* taken = answer.find("displacement");
    svg_style style{.label = next_name() + ": " + mover.text()};
    const auto sweep = [&](const value& part) {
      picture_.add_sweep(shape(part), taken != nullptr ? vector(*taken) : motion, stop, style);
      style.label.clear();
    };
    if (mover.text() != "compound") return sweep(mover);
    for (const value& part : mover["parts"].items()) sweep(part);
  }

  void add_answer(const std::string& query, const value& answer) {
    const auto mark = [&](const value& x, const std::string& label) {
      add(x, {.stroke = "black", .fill = is_vector(x) ? "" : "none", .label = label});
    };
    if (query == "push_out" && is_vector(answer)) {
      picture_.add_arrow(V{}, vector(answer), {.stroke = "black", .label = query});
    } else if (is_vector(answer) || (answer.is(value::kind::record) && !answer.text().empty())) {
      mark(answer, query);
    }
    for (const char* key : {"point", "on_a", "on_b", "start", "end"}) {
      if (const value* found = answer.find(key)) mark(*found, key);
    }
    if (const value* points = answer.find("points"); points != nullptr && query == "manifold") {
      for (const value& p : points->items())
        add_answer(query, value{p}.set("normal", answer["normal"]));
    }
    add_normal(answer);
  }

  void add_normal(const value& answer) {
    const value* normal = answer.find("normal");
    const value* foot = answer.find(answer.find("point") != nullptr ? "point" : "on_a");
    if (normal == nullptr || foot == nullptr || !is_vector(*normal) || foot->is_null()) return;
    // The picture draws a contact's normal, or a hit's, at a length that suits the page.
    if (is_vector(*foot)) {
      hit<rational, D> at;
      at.point = vector(*foot);
      at.normal = vector(*normal);
      picture_.add(at, {.stroke = "black"});
    } else {
      const anchor<rational, D> p = *shape(*foot).template as<anchor<rational, D>>();
      picture_.add(contact_point<rational, D>{.normal = vector(*normal), .on_a = p, .on_b = p},
                   {.stroke = "black"});
    }
  }

  svg_picture picture_;
  int names_used_ = 0;
};

}  // namespace

std::string svg_of(const request& asked, const value& answer, const scalar& in) {
  const request wide = widened(asked, in.numbers);
  const value found = widened({asked.query, answer}, in.numbers).args;
  return asked.dimension == 2 ? illustrator<d2>{}.draw(wide, found)
                              : illustrator<d3>{}.draw(wide, found);
}

}  // namespace graze::harness
