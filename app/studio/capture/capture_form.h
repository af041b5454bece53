#pragma once

#include "app/studio/capture/capture_writer.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace seedscope {

/// The note, the expectation and the switches of the review sheet. It offers only those that the
/// draft gives a meaning.
class CaptureForm : public QWidget {
    Q_OBJECT

public:
    explicit CaptureForm(const CaptureDraft& draft);

    /// An expectation that cannot be read is left out.
    [[nodiscard]] CaptureChoices choices() const;

    /// What the expectation is judged by, and whether there are assets to leave out.
    void setSeed(const CapturedSeed& seed);

    /// False if it cannot be read, which gives it the focus.
    bool checkExpectation();

signals:
    /// What the file should hold has changed, apart from what is typed.
    void switched();

    /// Enter was pressed.
    void finished();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QCheckBox* makeSwitch(const char* id, const QString& title);
    void offerSeconds(const StreamOffer& offer);
    void showChoices();

    std::optional<CapturedSeed> seed_;
    bool isReadable_ = true;
    bool isOfRun_;
    QPlainTextEdit* note_;
    QWidget* expecting_;
    QLineEdit* expectation_;
    QLabel* state_;
    QCheckBox* withSeed_;
    QCheckBox* withAssets_;
    QCheckBox* withStreams_;
    QCheckBox* withNames_;
    QCheckBox* withScreenshot_;
    QComboBox* seconds_;
};

} // namespace seedscope
