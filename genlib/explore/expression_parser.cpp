#include "genlib/explore/expression_tree.h"

#include "genlib/core/text.h"

#include <array>
#include <cmath>

namespace seedscope {
namespace {

using Tree = Expression::Tree;
using Kind = Tree::Kind;

// Together they bound the recursion of both the parser and the evaluation.
constexpr std::size_t mostLetters = 4096;
constexpr int mostDepth = 64;

struct Operator {
    std::string_view spelling;
    Kind kind;
    bool swapped = false;
};

// Longer spellings come before those that they start with.
constexpr std::array disjunctions = {Operator{"||", Kind::Or}, Operator{"or", Kind::Or}};
constexpr std::array conjunctions = {Operator{"&&", Kind::And}, Operator{"and", Kind::And}};
constexpr std::array negations = {Operator{"!", Kind::Not}, Operator{"not", Kind::Not}};
constexpr std::array comparisons = {
    Operator{"<=", Kind::AtMost},       Operator{"≤", Kind::AtMost},
    Operator{">=", Kind::AtMost, true}, Operator{"≥", Kind::AtMost, true},
    Operator{"!=", Kind::Unequal},      Operator{"≠", Kind::Unequal},
    Operator{"==", Kind::Equal},        Operator{"=", Kind::Equal},
    Operator{"<", Kind::Less},          Operator{">", Kind::Less, true}};
constexpr std::array sums = {Operator{"+", Kind::Add}, Operator{"-", Kind::Subtract}};
constexpr std::array products = {Operator{"*", Kind::Multiply}, Operator{"/", Kind::Divide}};
constexpr std::array functions = {Operator{"abs", Kind::Abs}, Operator{"min", Kind::Min},
                                  Operator{"max", Kind::Max}};

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool isNameLetter(char letter) {
    return (letter >= 'a' && letter <= 'z') || letter == '_' || isDigit(letter);
}

/// Recursive descent, from the loosest operator to the tightest. Each rule gives a node's index.
class Parser {
public:
    Parser(Tree& tree, const Generator& generator)
        : tree_(tree), generator_(generator), text_(lowered(tree.text)) {}

    Result<int> whole() {
        SEEDSCOPE_TRY(root, disjunction());
        if (skipBlanks() < text_.size()) {
            return expected("a comparison, && or ||");
        }
        return truth(root);
    }

private:
    using Rule = Result<int> (Parser::*)();

    Result<int> disjunction() { return chain(disjunctions, &Parser::conjunction); }
    Result<int> conjunction() { return chain(conjunctions, &Parser::negation); }
    Result<int> sum() { return chain(sums, &Parser::product); }
    Result<int> product() { return chain(products, &Parser::operand); }

    Result<int> chain(std::span<const Operator> operators, Rule tighter) {
        SEEDSCOPE_TRY(left, (this->*tighter)());
        while (const Operator* found = accept(operators)) {
            SEEDSCOPE_TRY(right, (this->*tighter)());
            SEEDSCOPE_TRY(joined, join(*found, left, right));
            left = joined;
        }
        return left;
    }

    Result<int> negation() {
        const std::size_t from = skipBlanks();
        if (accept(negations) == nullptr) {
            return comparison();
        }
        SEEDSCOPE_TRY(inner, nested(&Parser::negation));
        SEEDSCOPE_CHECK(truth(inner));
        return add({.kind = Kind::Not, .left = inner, .from = from});
    }

    /// `2 <= loops < 5` means what it does on paper, and counts as one condition.
    Result<int> comparison() {
        SEEDSCOPE_TRY(left, sum());
        std::optional<int> all;
        while (const Operator* found = accept(comparisons)) {
            SEEDSCOPE_TRY(right, sum());
            SEEDSCOPE_TRY(one, join(*found, std::exchange(left, right), right));
            all = all ? add({.kind = Kind::And,
                             .left = *all,
                             .right = one,
                             .chained = true,
                             .from = node(*all).from})
                      : one;
        }
        return all.value_or(left);
    }

    Result<int> operand() {
        const std::size_t from = skipBlanks();
        if (accept("(")) {
            SEEDSCOPE_TRY(inner, nested(&Parser::disjunction));
            SEEDSCOPE_CHECK(require(")"));
            node(inner).bracketed = true;
            node(inner).from = from;
            node(inner).to = end_;
            return inner;
        }
        if (accept("-")) {
            SEEDSCOPE_TRY(inner, nested(&Parser::operand));
            SEEDSCOPE_CHECK(number(inner));
            return add({.kind = Kind::Negate, .left = inner, .from = from});
        }
        if (const Operator* function = accept(functions)) {
            return call(function->kind, from);
        }
        const char next = text_[at_];
        if (isDigit(next) || next == '.') {
            return literal();
        }
        return isNameLetter(next) ? name() : expected("a metric or a number");
    }

    Result<int> call(Kind kind, std::size_t from) {
        const auto argument = [this](std::string_view before) -> Result<int> {
            SEEDSCOPE_CHECK(require(before));
            SEEDSCOPE_TRY(inner, nested(&Parser::sum));
            return number(inner);
        };
        SEEDSCOPE_TRY(first, argument("("));
        SEEDSCOPE_TRY(second, kind == Kind::Abs ? Result<int>(-1) : argument(","));
        SEEDSCOPE_CHECK(require(")"));
        return add({.kind = kind, .left = first, .right = second, .from = from});
    }

    Result<int> literal() {
        const std::size_t from = at_;
        const auto goesOn = [this](char letter) {
            const bool signOfExponent = (letter == '-' || letter == '+') && text_[at_ - 1] == 'e';
            return isNameLetter(letter) || letter == '.' || signOfExponent;
        };
        for (++at_; goesOn(text_[at_]);) {
            ++at_;
        }
        end_ = at_;
        std::string typed = text_.substr(from, at_ - from);
        if (accept("%")) {
            typed += "e-2"; // dividing by 100 would turn 33.3% into 0.33299999999999996
        }
        const std::optional<double> value = parseNumber<double>(typed);
        if (!value) {
            return badInput("{} is no number: write one like 25, 0.4 or 40%.",
                            inQuotes(part(from, end_)));
        }
        return add({.number = *value, .exact = parseNumber<Seed>(typed), .from = from});
    }

    Result<int> name() {
        const std::size_t from = at_;
        while (isNameLetter(text_[at_])) {
            ++at_;
        }
        end_ = at_;
        std::vector<std::string> known = namesOf(generator_.metrics, &Metric::key);
        const std::size_t metrics = known.size();
        known.insert(known.end(), {"seed", "failed"});
        const auto index = static_cast<std::size_t>(
            std::ranges::find(known, text_.substr(from, at_ - from)) - known.begin());
        if (index == known.size()) {
            return badInput("{}", unknownName("metric", part(from, at_), known));
        }
        const Kind other = index == metrics ? Kind::Seed : Kind::Failed;
        return add({.kind = index < metrics ? Kind::Metric : other, .metric = index, .from = from});
    }

    Result<int> join(const Operator& between, int left, int right) {
        const bool ofTruths = between.kind == Kind::And || between.kind == Kind::Or;
        for (const int side : {left, right}) {
            SEEDSCOPE_CHECK(ofTruths ? truth(side) : number(side));
        }
        return add({.kind = between.kind,
                    .left = between.swapped ? right : left,
                    .right = between.swapped ? left : right,
                    .from = node(left).from});
    }

    Result<int> nested(Rule rule) {
        if (++depth_ > mostDepth) {
            return badInput("it nests more than {} deep, which is the limit.", mostDepth);
        }
        Result<int> inner = (this->*rule)();
        --depth_;
        return inner;
    }

    Result<int> truth(int index) {
        if (node(index).isTruth()) {
            return index;
        }
        const std::string_view typed = part(node(index).from, node(index).to);
        return badInput("{} is a number, not a condition: compare it, as in {}.", inQuotes(typed),
                        inQuotes(fmt::format("{} > 0", typed)));
    }

    Result<int> number(int index) {
        if (!node(index).isTruth()) {
            return index;
        }
        return badInput("{} is a condition, not a number: use it as it is, or after a !.",
                        inQuotes(part(node(index).from, node(index).to)));
    }

    Result<void> require(std::string_view spelling) {
        if (!accept(spelling)) {
            return expected(inQuotes(spelling));
        }
        return {};
    }

    [[nodiscard]] tl::unexpected<Error> expected(std::string_view what) const {
        if (at_ == text_.size()) {
            return badInput("{} should be followed by {}.", inQuotes(tree_.text), what);
        }
        const bool decimalComma = text_[at_] == ',' && isDigit(text_[at_ + 1]);
        return badInput("expected {} at column {}, before {}.{}", what, at_ + 1,
                        inQuotes(part(at_, text_.size())),
                        decimalComma ? " Use a point for decimals." : "");
    }

    const Operator* accept(std::span<const Operator> operators) {
        const auto found = std::ranges::find_if(
            operators, [this](const Operator& candidate) { return accept(candidate.spelling); });
        return found == operators.end() ? nullptr : &*found;
    }

    bool accept(std::string_view spelling) {
        const std::size_t after = skipBlanks() + spelling.size();
        if (text_.compare(at_, spelling.size(), spelling) != 0 ||
            (isNameLetter(spelling.back()) && isNameLetter(text_[after]))) {
            return false;
        }
        at_ = end_ = after;
        return true;
    }

    std::size_t skipBlanks() {
        return at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    }

    int add(Tree::Node added) {
        added.to = end_;
        tree_.nodes.push_back(added);
        return static_cast<int>(tree_.nodes.size()) - 1;
    }

    Tree::Node& node(int index) { return tree_.nodes[index]; }

    [[nodiscard]] std::string_view part(std::size_t from, std::size_t to) const {
        return std::string_view(tree_.text).substr(from, to - from);
    }

    Tree& tree_;
    const Generator& generator_;
    std::string text_; ///< In lower case. Its final zero ends every scan.
    std::size_t at_ = 0;
    std::size_t end_ = 0; ///< Of the last thing read, without the blanks after it.
    int depth_ = 0;
};

} // namespace

Result<Expression> Expression::parse(std::string_view text, const Generator& generator) {
    text = trimmed(text);
    if (text.empty()) {
        return badInput("the expression is empty. Write a condition, such as {} > 0.",
                        generator.metrics.empty() ? "seed" : generator.metrics.front().key);
    }
    if (text.size() > mostLetters) {
        return badInput("the expression has more than {} characters, which is the limit.",
                        mostLetters);
    }
    const auto tree = std::make_shared<Tree>(std::string(text));
    SEEDSCOPE_TRY(root, Parser(*tree, generator).whole());
    return Expression(tree, root);
}

} // namespace seedscope
