// Compiled after each header alone. If the header opened one of these namespaces too early, the
// name is now ambiguous.
#include <graze/concepts/target.hpp>

namespace internals = graze::detail;
namespace numbers = graze::number;
