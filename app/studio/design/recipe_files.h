#pragma once

#include "app/studio/design/document.h"
#include "widgets/render/picture.h"

#include <QThreadPool>

class QMenu;

namespace seedscope {

/// How a recipe comes in and goes out: files, links and exports.
class RecipeFiles : public QObject {
    Q_OBJECT

public:
    /// Dialogs belong to `window`.
    RecipeFiles(Document& document, AssetCache& assets, QWidget* window);
    ~RecipeFiles() override;

    /// A file, a link or a generator's name. If it fails, the document stays as it is.
    Result<void> open(const QString& source);
    [[nodiscard]] QStringList askWhatToOpen() const;

    bool save();
    bool askToSave();

    /// Asks what to do with changes that the file lacks. False if the user backs out.
    bool mayLeave();

    /// Exports in the background, whatever step the canvas shows. A capture's `stored` result takes
    /// the place of the recipe's own.
    void askToExport(const QString& extension, const LayerChoices& layers,
                     const PicturePointer& stored);

    void copyLink();
    void pasteLink();

    /// Fills itself each time that it opens.
    QMenu* makeRecentMenu();

signals:
    void announced(const QString& text);
    void failed(const QString& message);

    /// A capture, which may be for any workspace.
    void handedOn(const QStringList& files);

private:
    bool saveTo(const QString& file);
    [[nodiscard]] Recipe withCurrentDigests() const;
    [[nodiscard]] QString folder() const;
    [[nodiscard]] QString askForName(const QString& title, const QString& extension,
                                     const QString& suggestion) const;

    Document& document_;
    AssetCache& assets_;
    QWidget* window_;
    QThreadPool exports_;
};

} // namespace seedscope
