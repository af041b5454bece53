#include "app/studio/capture/expectation.h"

#include "widgets/chrome/controls.h"

#include <QLabel>

#include <cmath>

namespace seedscope {

bool showExpectation(QLabel& label, const QString& expectation, const Generator& generator,
                     const Measured& measured) {
    const Result<Expression> parsed = Expression::parse(expectation.toStdString(), generator);
    if (!parsed) {
        setRole(&label, "error");
        label.setText(QString::fromStdString(parsed.error().message));
        return false;
    }
    QStringList facts;
    if (measured.metrics.empty()) {
        facts << QObject::tr("the seed fails");
    } else {
        for (const std::size_t i : parsed->metrics()) {
            facts << QObject::tr("%1 is %2")
                         .arg(QString::fromStdString(generator.metrics[i].key),
                              std::isnan(measured.metrics[i])
                                  ? QObject::tr("not in the capture")
                                  : QString::number(measured.metrics[i]));
        }
    }
    const bool holds = parsed->holds(measured);
    const QString state = holds ? QObject::tr("Holds") : QObject::tr("Does not hold");
    setRole(&label, holds ? "holds" : "broken");
    label.setText(facts.empty() ? state : state + ": " + facts.join(", "));
    return true;
}

bool showExpectation(QLabel& label, const QString& expectation, const CapturedSeed& seed) {
    Measured measured = {seed.recipe.seed};
    if (seed.result && !seed.digest.empty()) {
        measured.metrics = seed.result->metrics;
    }
    return showExpectation(label, expectation, *seed.recipe.generator, measured);
}

} // namespace seedscope
