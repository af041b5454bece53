#pragma once

#include "genlib/explore/expression.h"

#include <QTimer>
#include <QWidget>

class QBoxLayout;
class QCompleter;
class QLabel;
class QLineEdit;
class QProgressBar;
class QStringListModel;

namespace seedscope {

/// The field for an expression, and below it either its mistake or how each condition fares.
class SearchBar : public QWidget {
    Q_OBJECT

public:
    /// `beside` goes before the field.
    explicit SearchBar(QWidget* beside);

    void setGenerator(const Generator& generator);
    void setText(const QString& text);
    void showRates(const std::optional<PassRates>& rates);

    [[nodiscard]] QString text() const;

signals:
    /// Once typing has paused.
    void changed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Gauge {
        QWidget* whole;
        QLabel* condition;
        QLabel* share;
        QProgressBar* bar;
    };

    void check();
    void offerNames();
    void takeName(const QString& name);
    [[nodiscard]] QString wordAtCursor() const;
    void addGauge();

    const Generator* generator_ = nullptr;
    QLineEdit* field_;
    QStringListModel* names_;
    QCompleter* completer_;
    QLabel* error_;
    QWidget* rates_;
    QBoxLayout* gaugeRow_;
    std::vector<Gauge> gauges_;
    QLabel* verdict_;
    QTimer pause_;
};

} // namespace seedscope
