// Binaryen's C API has getters and setters but no walker. Every pass is built on this one.
#pragma once

#include <binaryen-c.h>

#include <functional>

namespace drydock {

using Expression = BinaryenExpressionRef;
using Rewrite = std::function<Expression(Expression)>;

inline bool is(Expression expression, BinaryenExpressionId id) {
  return BinaryenExpressionGetId(expression) == id;
}

// Replaces each child with what `rewrite` returns for it, in the order in which they run.
void rewrite_children(Expression parent, const Rewrite& rewrite);

// The same for a whole tree, children before their parent. Returns the new root.
Expression rewrite_tree(Expression root, const Rewrite& rewrite);

void visit_tree(Expression root, const std::function<void(Expression)>& visit);

}  // namespace drydock
