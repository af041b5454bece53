#include "genlib/explore/expression_tree.h"

#include <cmath>
#include <compare>
#include <set>

namespace seedscope {
namespace {

using Tree = Expression::Tree;
using Kind = Tree::Kind;

/// In this order, "and" is the lesser of two and "or" the greater.
enum class Truth { No, Unknown, Yes };

Truth truthOf(bool holds) {
    return holds ? Truth::Yes : Truth::No;
}

/// What a failed seed lacks is NaN, and whatever depends on that is unknown.
struct Evaluation {
    const Tree& tree;
    const Measured& measured;

    [[nodiscard]] double number(int index) const {
        const Tree::Node& node = tree.nodes[index];
        switch (node.kind) {
        case Kind::Number:
            return node.number;
        case Kind::Metric:
            return measured.metrics.empty() ? std::nan("") : measured.metrics[node.metric];
        case Kind::Seed:
            return static_cast<double>(measured.seed);
        case Kind::Negate:
            return -number(node.left);
        case Kind::Abs:
            return std::abs(number(node.left));
        default:
            return combine(node.kind, number(node.left), number(node.right));
        }
    }

    static double combine(Kind kind, double left, double right) {
        switch (kind) {
        case Kind::Min:
            return std::isnan(right) ? right : std::min(left, right);
        case Kind::Max:
            return std::isnan(right) ? right : std::max(left, right);
        case Kind::Add:
            return left + right;
        case Kind::Subtract:
            return left - right;
        case Kind::Multiply:
            return left * right;
        default:
            return left / right;
        }
    }

    [[nodiscard]] std::optional<Seed> exact(int index) const {
        return tree.nodes[index].kind == Kind::Seed ? measured.seed : tree.nodes[index].exact;
    }

    [[nodiscard]] Truth compare(const Tree::Node& node) const {
        const std::optional<Seed> left = exact(node.left);
        const std::optional<Seed> right = exact(node.right);
        const std::partial_ordering order =
            left && right ? *left <=> *right : number(node.left) <=> number(node.right);
        if (order == std::partial_ordering::unordered) {
            return Truth::Unknown;
        }
        switch (node.kind) {
        case Kind::Less:
            return truthOf(std::is_lt(order));
        case Kind::AtMost:
            return truthOf(std::is_lteq(order));
        case Kind::Equal:
            return truthOf(std::is_eq(order));
        default:
            return truthOf(std::is_neq(order));
        }
    }

    [[nodiscard]] Truth truth(int index) const {
        const Tree::Node& node = tree.nodes[index];
        switch (node.kind) {
        case Kind::Failed:
            return truthOf(measured.metrics.empty());
        case Kind::Not: {
            const Truth inner = truth(node.left);
            return inner == Truth::Unknown ? inner : truthOf(inner == Truth::No);
        }
        case Kind::And:
            return std::min(truth(node.left), truth(node.right));
        case Kind::Or:
            return std::max(truth(node.left), truth(node.right));
        default:
            return compare(node);
        }
    }
};

void collectMetrics(const Tree& tree, int index, std::set<std::size_t>& metrics) {
    if (index < 0) {
        return;
    }
    const Tree::Node& node = tree.nodes[index];
    if (node.kind == Kind::Metric) {
        metrics.insert(node.metric);
    }
    collectMetrics(tree, node.left, metrics);
    collectMetrics(tree, node.right, metrics);
}

} // namespace

std::string_view Expression::text() const {
    const Tree::Node& root = tree_->nodes[root_];
    return std::string_view(tree_->text).substr(root.from, root.to - root.from);
}

bool Expression::holds(const Measured& measured) const {
    return Evaluation{*tree_, measured}.truth(root_) == Truth::Yes;
}

std::vector<Expression> Expression::conditions() const {
    const Kind joint = tree_->nodes[root_].kind;
    const auto isJoint = [&](int index) {
        const Tree::Node& node = tree_->nodes[index];
        return node.kind == joint && (joint == Kind::And || joint == Kind::Or) && !node.chained &&
               (index == root_ || !node.bracketed);
    };
    std::vector<Expression> parts;
    int rest = root_;
    for (; isJoint(rest); rest = tree_->nodes[rest].left) {
        parts.push_back({tree_, tree_->nodes[rest].right});
    }
    parts.push_back({tree_, rest});
    std::ranges::reverse(parts);
    return parts;
}

std::vector<std::size_t> Expression::metrics() const {
    std::set<std::size_t> named;
    collectMetrics(*tree_, root_, named);
    return {named.begin(), named.end()};
}

PassRates::PassRates(Expression expression) : expression_(std::move(expression)) {
    for (const Expression& condition : expression_.conditions()) {
        parts_.push_back({condition});
    }
}

bool PassRates::add(const Measured& measured) {
    std::size_t failures = 0;
    Part* failed = nullptr;
    for (Part& part : parts_) {
        if (part.condition.holds(measured)) {
            ++part.passed;
        } else {
            ++failures;
            failed = &part;
        }
    }
    // Only where the conditions disagree does it matter what joins them.
    const bool matches = failures == 0 || (failures < parts_.size() && expression_.holds(measured));
    if (!matches && failures == 1) {
        ++failed->blocked;
    }
    ++seeds_;
    matches_ += matches ? 1 : 0;
    return matches;
}

} // namespace seedscope
