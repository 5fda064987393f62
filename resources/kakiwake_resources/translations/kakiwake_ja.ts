<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ja">
<context>
    <name>AboutDialog</name>
    <message>
        <source>About Kakiwake</source>
        <translation>Kakiwake について</translation>
    </message>
    <message>
        <source>Finds homophone mistakes in Japanese. Your text never leaves this computer. Free software under the MIT licence.</source>
        <translation>同音異義語の誤りを見つけるエディターです。文章がこのパソコンの外へ送られることはありません。MIT ライセンスで公開しています。</translation>
    </message>
    <message>
        <source>Methods</source>
        <translation>参考にした研究</translation>
    </message>
    <message>
        <source>Language model</source>
        <translation>言語モデル</translation>
    </message>
    <message>
        <source>Not loaded</source>
        <translation>読み込まれていません</translation>
    </message>
    <message>
        <source>Dictionaries, where installed</source>
        <translation>辞書（インストールされている場合）</translation>
    </message>
    <message>
        <source>The core dictionary and the usage guide are ours, and model-written.</source>
        <translation>「基本語辞典」と「書き分けの手引き」は Kakiwake 独自のもので、言語モデルが執筆しました。</translation>
    </message>
    <message>
        <source>Word statistics and fitted weights</source>
        <translation>語の統計と判定の調整に用いた資料</translation>
    </message>
    <message>
        <source>Software</source>
        <translation>ソフトウェア</translation>
    </message>
    <message>
        <source>Credits</source>
        <translation>クレジット</translation>
    </message>
</context>
<context>
    <name>Banner</name>
    <message>
        <source>Progress</source>
        <translation>進み具合</translation>
    </message>
    <message>
        <source>Close the message</source>
        <translation>メッセージを閉じる</translation>
    </message>
</context>
<context>
    <name>Changes</name>
    <message>
        <source>Places changed: {done}. Documents: {documents}. Nothing is saved yet.</source>
        <translation>{documents} 件の文書で {done} か所を変更しました。まだ保存していません。</translation>
    </message>
    <message>
        <source>Places that could not be changed: {left}.</source>
        <translation>{left} か所は変更できませんでした。</translation>
    </message>
    <message>
        <source>Another program has changed these, so reload them first: {names}</source>
        <translation>次の文書はほかのプログラムで変更されています。先に読み込み直してください：{names}</translation>
    </message>
    <message>
        <source>Recorded “{word}” in {file}.</source>
        <translation>「{word}」を {file} に記録しました。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>元に戻す</translation>
    </message>
    <message>
        <source>Files left as they are, having been closed or changed since: {count}.</source>
        <translation>{count} 件のファイルは、その後に閉じたか変更したため、元に戻していません。</translation>
    </message>
</context>
<context>
    <name>DictionaryPane</name>
    <message>
        <source>Dictionary</source>
        <translation>辞書</translation>
    </message>
    <message>
        <source>Search the dictionaries</source>
        <translation>辞書を検索</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>戻る</translation>
    </message>
    <message>
        <source>Dictionary entry</source>
        <translation>辞書の項目</translation>
    </message>
    <message>
        <source>Sources</source>
        <translation>出典</translation>
    </message>
    <message>
        <source>Manage dictionaries</source>
        <translation>辞書の管理</translation>
    </message>
    <message>
        <source>Word, reading or English</source>
        <translation>言葉・読み・英語</translation>
    </message>
</context>
<context>
    <name>DocumentTab</name>
    <message>
        <source>This file opens for reading only. Correct the document that it was made from.</source>
        <translation>このファイルは閲覧専用です。修正は元の文書で行ってください。</translation>
    </message>
    <message>
        <source>A Word document can be edited within each paragraph. To add, join or remove paragraphs, use Word.</source>
        <translation>Word 文書は、段落の中だけ編集できます。段落の追加・結合・削除は Word で行ってください。</translation>
    </message>
</context>
<context>
    <name>DocumentsPanel</name>
    <message>
        <source>Documents of the work</source>
        <translation>作品の文書</translation>
    </message>
    <message>
        <source>Close the folder</source>
        <translation>フォルダーを閉じる</translation>
    </message>
    <message>
        <source>Documents: {documents}
Characters: {characters:,}</source>
        <translation>文書 {documents} 件
合計 {characters:,} 字</translation>
    </message>
</context>
<context>
    <name>Faces</name>
    <message>
        <source>Suggestion</source>
        <translation>候補</translation>
    </message>
    <message>
        <source>As written</source>
        <translation>本文</translation>
    </message>
    <message>
        <source>Open in the dictionary</source>
        <translation>辞書で詳しく見る</translation>
    </message>
    <message>
        <source>{} more in the dictionary pane</source>
        <translation>ほか {} 件の語義は辞書で見られます</translation>
    </message>
    <message>
        <source>From: {}</source>
        <translation>出典：{}</translation>
    </message>
</context>
<context>
    <name>FileCommands</name>
    <message>
        <source>Sample</source>
        <translation>サンプル</translation>
    </message>
    <message>
        <source>This work has no words or spellings of its own yet.</source>
        <translation>この作品には、まだ用語も表記も登録されていません。</translation>
    </message>
    <message>
        <source>Reopen “{name}” and lose your unsaved changes?</source>
        <translation>「{name}」を開き直すと、保存していない変更は失われます。開き直しますか？</translation>
    </message>
    <message>
        <source>Reopen</source>
        <translation>開き直す</translation>
    </message>
    <message>
        <source>Another program has changed this file.</source>
        <translation>このファイルは、ほかのアプリで変更されています。</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>読み込み直す</translation>
    </message>
    <message>
        <source>Kakiwake does not convert between text, Word and PDF.</source>
        <translation>テキスト、Word、PDF の間で形式を変換することはできません。</translation>
    </message>
    <message>
        <source>“{name}” is open in another tab. Lose its unsaved changes?</source>
        <translation>「{name}」は別のタブで編集中です。そのタブの保存していない変更を破棄して上書きしますか？</translation>
    </message>
    <message>
        <source>This file has been deleted or moved. The text here may be its last copy.</source>
        <translation>このファイルは削除または移動されました。文章はここにしか残っていないかもしれません。</translation>
    </message>
    <message>
        <source>Save As…</source>
        <translation>名前を付けて保存…</translation>
    </message>
    <message>
        <source>Another program has changed “{name}”. Overwrite its changes?</source>
        <translation>「{name}」は、ほかのアプリで変更されています。上書きすると、その変更は失われます。</translation>
    </message>
    <message>
        <source>Save your changes to these {count} documents?</source>
        <translation>次の {count} 件の文書の変更を保存しますか？</translation>
    </message>
    <message>
        <source>Save All</source>
        <translation>すべて保存</translation>
    </message>
    <message>
        <source>Overwrite</source>
        <translation>上書きする</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
    <message>
        <source>Save your changes to “{name}”?</source>
        <translation>「{name}」への変更を保存しますか？</translation>
    </message>
    <message>
        <source>“{name}” has been deleted or moved. Save the text again?</source>
        <translation>「{name}」は削除または移動されています。文章を保存し直しますか？</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存する</translation>
    </message>
    <message>
        <source>Don&apos;t Save</source>
        <translation>保存しない</translation>
    </message>
</context>
<context>
    <name>FileDialogs</name>
    <message>
        <source>Documents</source>
        <translation>文書</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>すべてのファイル</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>開く</translation>
    </message>
    <message>
        <source>Open a Folder</source>
        <translation>フォルダーを開く</translation>
    </message>
    <message>
        <source>Save As</source>
        <translation>名前を付けて保存</translation>
    </message>
    <message>
        <source>Choose an encoding to open it with:</source>
        <translation>文字コードを選んで開き直せます。</translation>
    </message>
    <message>
        <source>UTF-8 can hold every character.</source>
        <translation>UTF-8 なら、すべての文字を保存できます。</translation>
    </message>
    <message>
        <source>Save as UTF-8</source>
        <translation>UTF-8 で保存</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
    <message>
        <source>Your text is still here, and the old file is unchanged.</source>
        <translation>編集中の文章と元のファイルは、どちらもそのまま残っています。</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>OK</translation>
    </message>
    <message>
        <source>Saved in this encoding, the text would not be recognised when reopened.</source>
        <translation>この文字コードで保存すると、次に開くときに正しく判別できません。</translation>
    </message>
    <message>
        <source>Save as {encoding}</source>
        <translation>{encoding} で保存</translation>
    </message>
    <message>
        <source>Kakiwake could not open this file again. {cause}</source>
        <translation>このまま保存すると、Kakiwake で開き直せなくなります。{cause}</translation>
    </message>
    <message>
        <source>Save Anyway</source>
        <translation>このまま保存</translation>
    </message>
</context>
<context>
    <name>FindBar</name>
    <message>
        <source>Find</source>
        <translation>検索する文字列</translation>
    </message>
    <message>
        <source>Replace with</source>
        <translation>置換後の文字列</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>置換</translation>
    </message>
    <message>
        <source>Replace All</source>
        <translation>すべて置換</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>前を検索</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>次を検索</translation>
    </message>
    <message>
        <source>Close the search</source>
        <translation>検索を閉じる</translation>
    </message>
    <message>
        <source>{count} replaced</source>
        <translation>{count} 件を置換</translation>
    </message>
    <message>
        <source>{count} found</source>
        <translation>{count} 件</translation>
    </message>
    <message>
        <source>Not found</source>
        <translation>見つかりません</translation>
    </message>
</context>
<context>
    <name>FindingFilter</name>
    <message>
        <source>Filter</source>
        <translation>絞り込み</translation>
    </message>
    <message>
        <source>Filter by word or place</source>
        <translation>言葉や場所で絞り込む</translation>
    </message>
    <message>
        <source>Findings to show</source>
        <translation>表示する指摘</translation>
    </message>
    <message>
        <source>All</source>
        <translation>すべて</translation>
    </message>
    <message>
        <source>This document</source>
        <translation>この文書</translation>
    </message>
    <message>
        <source>Likely errors</source>
        <translation>誤りらしい</translation>
    </message>
</context>
<context>
    <name>FindingsPanel</name>
    <message>
        <source>Previous finding</source>
        <translation>前の指摘</translation>
    </message>
    <message>
        <source>Next finding</source>
        <translation>次の指摘</translation>
    </message>
    <message>
        <source>The filter hides every finding.</source>
        <translation>絞り込みに当てはまる指摘はありません。</translation>
    </message>
    <message>
        <source>{place}: this work writes {word} as {suggestions}</source>
        <translation>{place}：この作品では「{word}」を「{suggestions}」と書きます</translation>
    </message>
    <message>
        <source>{place}: {word} is probably a mistake for {suggestions}</source>
        <translation>{place}：「{word}」は「{suggestions}」の誤りのようです</translation>
    </message>
    <message>
        <source>{place}: {word} might be {suggestions}</source>
        <translation>{place}：「{word}」は「{suggestions}」かもしれません</translation>
    </message>
    <message>
        <source>{count} places</source>
        <translation>{count} か所</translation>
    </message>
    <message>
        <source>{count} places in {documents} documents</source>
        <translation>{documents} 件の文書に {count} か所</translation>
    </message>
    <message>
        <source>Change All {count}</source>
        <translation>{count} か所を修正</translation>
    </message>
    <message>
        <source>Ignore All</source>
        <translation>まとめて無視</translation>
    </message>
    <message>
        <source>Ignore</source>
        <translation>無視する</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>コピー</translation>
    </message>
    <message>
        <source>Copy All Findings</source>
        <translation>すべての指摘をコピー</translation>
    </message>
    <message>
        <source>Use Suggestion</source>
        <translation>修正する</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>指摘</translation>
    </message>
</context>
<context>
    <name>HoverCard</name>
    <message>
        <source>About this word</source>
        <translation>この言葉について</translation>
    </message>
</context>
<context>
    <name>IgnoredDialog</name>
    <message>
        <source>Ignored Words</source>
        <translation>無視した言葉</translation>
    </message>
    <message>
        <source>Word</source>
        <translation>言葉</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>範囲</translation>
    </message>
    <message>
        <source>Document</source>
        <translation>文書</translation>
    </message>
    <message>
        <source>Context</source>
        <translation>前後の文脈</translation>
    </message>
    <message>
        <source>Stop Ignoring</source>
        <translation>無視を解除</translation>
    </message>
    <message>
        <source>One place</source>
        <translation>この箇所だけ</translation>
    </message>
    <message>
        <source>One document</source>
        <translation>文書全体</translation>
    </message>
    <message>
        <source>Everywhere</source>
        <translation>常に</translation>
    </message>
    <message>
        <source>Untitled</source>
        <translation>無題</translation>
    </message>
    <message>
        <source>The command “kakiwake check” ignores these words too.</source>
        <translation>ここにある言葉は、kakiwake check コマンドでも無視されます。</translation>
    </message>
</context>
<context>
    <name>Kinds</name>
    <message>
        <source>Homophone</source>
        <translation>同音異義語</translation>
    </message>
    <message>
        <source>Slip</source>
        <translation>入力ミス</translation>
    </message>
    <message>
        <source>Spelling</source>
        <translation>表記</translation>
    </message>
    <message>
        <source>This work prefers another spelling.</source>
        <translation>この作品では、別の表記に統一しています。</translation>
    </message>
    <message>
        <source>This looks like a slip in typing.</source>
        <translation>打ち間違いのようです。</translation>
    </message>
    <message>
        <source>(delete)</source>
        <translation>（削除）</translation>
    </message>
</context>
<context>
    <name>LogDialog</name>
    <message>
        <source>Failure Log</source>
        <translation>エラーログ</translation>
    </message>
    <message>
        <source>It holds none of your text or file names, so a bug report can carry it.</source>
        <translation>文章やファイル名は記録されないので、不具合の報告にそのまま添付できます。</translation>
    </message>
    <message>
        <source>Nothing has failed.</source>
        <translation>エラーは記録されていません。</translation>
    </message>
    <message>
        <source>Copy All</source>
        <translation>すべてコピー</translation>
    </message>
</context>
<context>
    <name>MainWindow</name>
    <message>
        <source>Earlier problems: {count}</source>
        <translation>ほかに {count} 件の問題がありました。</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>指摘</translation>
    </message>
    <message>
        <source>Spellings</source>
        <translation>表記ゆれ</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>検索</translation>
    </message>
</context>
<context>
    <name>Managing</name>
    <message>
        <source>Import a dictionary</source>
        <translation>辞書を取り込む</translation>
    </message>
    <message>
        <source>Dictionaries (*.zip *.csv *.tsv *.txt);;All files (*)</source>
        <translation>辞書 (*.zip *.csv *.tsv *.txt);;すべてのファイル (*)</translation>
    </message>
    <message>
        <source>Imported “{}” (senses: {}).</source>
        <translation>「{}」を取り込みました（語義 {} 件）。</translation>
    </message>
    <message>
        <source>Importing…</source>
        <translation>取り込んでいます…</translation>
    </message>
    <message>
        <source>The dictionaries are installed.</source>
        <translation>辞書をインストールしました。</translation>
    </message>
    <message>
        <source>Downloading…</source>
        <translation>ダウンロードしています…</translation>
    </message>
    <message>
        <source>Remove “{}”?</source>
        <translation>「{}」を削除しますか？</translation>
    </message>
    <message>
        <source>Removed “{}”.</source>
        <translation>「{}」を削除しました。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>削除</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
    <message>
        <source>Removing…</source>
        <translation>削除しています…</translation>
    </message>
    <message>
        <source>Wait until the last change has finished.</source>
        <translation>前の処理が終わるまでお待ちください。</translation>
    </message>
</context>
<context>
    <name>ManualDialog</name>
    <message>
        <source>Manual</source>
        <translation>使い方</translation>
    </message>
    <message>
        <source>How to Use It</source>
        <translation>使い方</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>キー操作</translation>
    </message>
    <message>
        <source>Use the suggestion</source>
        <translation>修正する</translation>
    </message>
    <message>
        <source>Ignore once</source>
        <translation>この箇所だけ無視</translation>
    </message>
    <message>
        <source>Fold or unfold a group</source>
        <translation>まとまりを開く・閉じる</translation>
    </message>
    <message>
        <source>Copy the finding</source>
        <translation>指摘をコピー</translation>
    </message>
    <message>
        <source>Return to the text</source>
        <translation>本文に戻る</translation>
    </message>
    <message>
        <source>In the list of findings</source>
        <translation>指摘の一覧で</translation>
    </message>
</context>
<context>
    <name>Menus</name>
    <message>
        <source>&amp;File</source>
        <translation>ファイル(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>編集(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Review</source>
        <translation>校正(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>表示(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>ヘルプ(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;New</source>
        <translation>新規作成(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>開く(&amp;O)…</translation>
    </message>
    <message>
        <source>Open &amp;Folder…</source>
        <translation>フォルダーを開く(&amp;F)…</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>最近使ったファイル(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>上書き保存(&amp;S)</translation>
    </message>
    <message>
        <source>Save &amp;As…</source>
        <translation>名前を付けて保存(&amp;A)…</translation>
    </message>
    <message>
        <source>Save A&amp;ll</source>
        <translation>すべて保存(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Encoding</source>
        <translation>文字コード(&amp;E)</translation>
    </message>
    <message>
        <source>Reopen As</source>
        <translation>指定して開き直す</translation>
    </message>
    <message>
        <source>Convert and Save As</source>
        <translation>変換して保存する</translation>
    </message>
    <message>
        <source>Se&amp;ttings…</source>
        <translation>設定(&amp;T)…</translation>
    </message>
    <message>
        <source>&amp;Close</source>
        <translation>閉じる(&amp;C)</translation>
    </message>
    <message>
        <source>Close Fol&amp;der</source>
        <translation>フォルダーを閉じる(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>終了(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>元に戻す(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>やり直す(&amp;R)</translation>
    </message>
    <message>
        <source>Cu&amp;t</source>
        <translation>切り取り(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>コピー(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Paste</source>
        <translation>貼り付け(&amp;P)</translation>
    </message>
    <message>
        <source>Select &amp;All</source>
        <translation>すべて選択(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Find…</source>
        <translation>検索(&amp;F)…</translation>
    </message>
    <message>
        <source>Find &amp;Next</source>
        <translation>次を検索(&amp;N)</translation>
    </message>
    <message>
        <source>Find Pre&amp;vious</source>
        <translation>前を検索(&amp;V)</translation>
    </message>
    <message>
        <source>R&amp;eplace…</source>
        <translation>置換(&amp;E)…</translation>
    </message>
    <message>
        <source>&amp;Search All Documents…</source>
        <translation>すべての文書から検索(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Next Finding</source>
        <translation>次の指摘(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Previous Finding</source>
        <translation>前の指摘(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Use Suggestion</source>
        <translation>修正する(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Suggestions…</source>
        <translation>候補から選ぶ(&amp;S)…</translation>
    </message>
    <message>
        <source>Edit This &amp;Work&apos;s Words</source>
        <translation>この作品の用語を編集(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Ignored Words…</source>
        <translation>無視した言葉の一覧(&amp;I)…</translation>
    </message>
    <message>
        <source>Spellin&amp;gs</source>
        <translation>表記ゆれ(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Export Findings</source>
        <translation>指摘を書き出す(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Word Copy with Tracked Changes…</source>
        <translation>変更履歴付きの Word 文書(&amp;W)…</translation>
    </message>
    <message>
        <source>&amp;Report to Print (HTML)…</source>
        <translation>印刷できるレポート［HTML］(&amp;R)…</translation>
    </message>
    <message>
        <source>&amp;Table for Excel (CSV)…</source>
        <translation>Excel で開ける表［CSV］(&amp;T)…</translation>
    </message>
    <message>
        <source>&amp;Copy All Findings</source>
        <translation>すべての指摘をコピー(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Look Up This Word</source>
        <translation>この言葉を辞書で調べる(&amp;L)</translation>
    </message>
    <message>
        <source>Search the &amp;Dictionary</source>
        <translation>辞書を検索(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Manage Dictionaries</source>
        <translation>辞書の管理(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Findings</source>
        <translation>指摘の一覧(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Group Equal Findings</source>
        <translation>同じ指摘をまとめる(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Dictionary</source>
        <translation>辞書(&amp;D)</translation>
    </message>
    <message>
        <source>Next &amp;Pane</source>
        <translation>次の欄へ移る(&amp;P)</translation>
    </message>
    <message>
        <source>Zoom &amp;In</source>
        <translation>文字を大きく(&amp;I)</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>文字を小さく(&amp;O)</translation>
    </message>
    <message>
        <source>Default &amp;Size</source>
        <translation>標準の大きさ(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Next Document</source>
        <translation>次の文書(&amp;N)</translation>
    </message>
    <message>
        <source>Pre&amp;vious Document</source>
        <translation>前の文書(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>使い方(&amp;M)</translation>
    </message>
    <message>
        <source>Open the &amp;Sample</source>
        <translation>サンプルを開く(&amp;S)</translation>
    </message>
    <message>
        <source>Failure &amp;Log…</source>
        <translation>エラーログ(&amp;L)…</translation>
    </message>
    <message>
        <source>&amp;About Kakiwake</source>
        <translation>Kakiwake について(&amp;A)</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>履歴を消去</translation>
    </message>
</context>
<context>
    <name>Pages</name>
    <message>
        <source>Homophones</source>
        <translation>同じ読み</translation>
    </message>
    <message>
        <source>Sources</source>
        <translation>出典</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>削除</translation>
    </message>
    <message>
        <source>Right-click a word in the text, or search above in Japanese or English.</source>
        <translation>本文の言葉を右クリックするか、上の欄に言葉、読み、英語のいずれかを入力してください。</translation>
    </message>
    <message>
        <source>Categories and related words</source>
        <translation>分類と関連する言葉</translation>
    </message>
    <message>
        <source>Not installed</source>
        <translation>インストールされていない辞書</translation>
    </message>
    <message>
        <source>Download these</source>
        <translation>ダウンロードする</translation>
    </message>
    <message>
        <source>A Yomitan dictionary (.zip), or a CSV or TSV file with a header row. A table needs the columns word and definition, and may have reading and examples.</source>
        <translation>Yomitan 形式の辞書（.zip）か、見出し行のある CSV・TSV ファイルを取り込めます。表では word と definition の列が必須で、reading と examples の列は任意です。</translation>
    </message>
    <message>
        <source>Show senses translated from English ({})</source>
        <translation>英語から翻訳された語義を表示（{} 件）</translation>
    </message>
    <message>
        <source>Hide</source>
        <translation>折りたたむ</translation>
    </message>
    <message>
        <source>Import a dictionary…</source>
        <translation>辞書を取り込む…</translation>
    </message>
    <message>
        <source>Your own</source>
        <translation>自分の辞書</translation>
    </message>
    <message>
        <source>The Kakiwake project (model-written)</source>
        <translation>Kakiwake プロジェクト（言語モデルが執筆）</translation>
    </message>
    <message>
        <source>Synonyms: {}</source>
        <translation>類語：{}</translation>
    </message>
</context>
<context>
    <name>QFileDialog</name>
    <message>
        <source>&amp;Look in:</source>
        <translation>場所(&amp;L):</translation>
    </message>
    <message>
        <source>Files of &amp;type:</source>
        <translation>ファイルの種類(&amp;T):</translation>
    </message>
</context>
<context>
    <name>Reporter</name>
    <message>
        <source>Loading the model…</source>
        <translation>モデルを読み込んでいます…</translation>
    </message>
    <message>
        <source>Checking starts after set-up</source>
        <translation>セットアップ後にチェックします</translation>
    </message>
    <message>
        <source>Not being checked</source>
        <translation>チェックは停止中です</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>チェック中…</translation>
    </message>
    <message>
        <source>Reading the folder…</source>
        <translation>フォルダーを読み込んでいます…</translation>
    </message>
    <message>
        <source>Checking… {done} of {count} documents done</source>
        <translation>チェック中…（{count} 件中 {done} 件の文書が完了）</translation>
    </message>
    <message>
        <source>Partly checked. Findings: {count}. Parts not checked: {gaps}</source>
        <translation>一部のみチェック済み：指摘 {count} 件、未チェック {gaps} か所</translation>
    </message>
    <message>
        <source>No Japanese prose to check</source>
        <translation>チェックする日本語の文章がありません</translation>
    </message>
    <message>
        <source>Checked. Findings: {count}</source>
        <translation>チェック済み：指摘 {count} 件</translation>
    </message>
    <message>
        <source>Checked. No findings</source>
        <translation>チェック済み：指摘はありません</translation>
    </message>
    <message>
        <source>Starting</source>
        <translation>準備しています</translation>
    </message>
    <message>
        <source>Nothing is checked until set-up has finished. {cause}</source>
        <translation>セットアップが終わるまで、チェックはできません。{cause}</translation>
    </message>
    <message>
        <source>Run Set-up</source>
        <translation>セットアップを実行</translation>
    </message>
    <message>
        <source>Checking has stopped. You can still write and save. {cause}</source>
        <translation>チェックが止まりました。編集と保存は続けられます。{cause}</translation>
    </message>
    <message>
        <source>Restart</source>
        <translation>チェックを再開</translation>
    </message>
    <message>
        <source>Setting up, which takes a few minutes. You can write meanwhile.</source>
        <translation>セットアップ中です。数分かかりますが、その間も文章は書けます。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
</context>
<context>
    <name>Review</name>
    <message>
        <source>Ignore Once</source>
        <translation>この箇所だけ無視</translation>
    </message>
    <message>
        <source>Ignore in This Document</source>
        <translation>この文書では無視</translation>
    </message>
    <message>
        <source>Always Ignore</source>
        <translation>常に無視</translation>
    </message>
    <message>
        <source>Add to This Work&apos;s Words</source>
        <translation>この作品の用語に追加</translation>
    </message>
    <message>
        <source>Save the document first: a work&apos;s words are kept beside it.</source>
        <translation>先に文書を保存してください。作品の用語は文書と同じ場所に記録されます。</translation>
    </message>
</context>
<context>
    <name>SearchPanel</name>
    <message>
        <source>Search all documents</source>
        <translation>すべての文書から検索</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>検索結果</translation>
    </message>
    <message>
        <source>Matches: {count}. Documents: {documents}.</source>
        <translation>{documents} 件の文書に {count} か所あります。</translation>
    </message>
    <message>
        <source>The first {listed} are listed.</source>
        <translation>最初の {listed} か所を表示しています。</translation>
    </message>
    <message>
        <source>Some documents have not been read.</source>
        <translation>読み込めていない文書があります。</translation>
    </message>
</context>
<context>
    <name>Sending</name>
    <message>
        <source>{name} (proofread)</source>
        <translation>{name}（校正）</translation>
    </message>
    <message>
        <source>{name} findings</source>
        <translation>{name}の指摘</translation>
    </message>
    <message>
        <source>The folder is still being read. Try again in a moment.</source>
        <translation>フォルダーを読み込んでいます。少し待ってからやり直してください。</translation>
    </message>
    <message>
        <source>The check has not finished. Write out the findings so far?</source>
        <translation>チェックがまだ終わっていません。ここまでの指摘を書き出しますか？</translation>
    </message>
    <message>
        <source>Write Them Out</source>
        <translation>書き出す</translation>
    </message>
    <message>
        <source>“{name}” is being proofread. Choose another name.</source>
        <translation>「{name}」は校正中の文書です。別の名前を付けてください。</translation>
    </message>
    <message>
        <source>Wrote {path}. Findings: {count}.</source>
        <translation>{path} に指摘 {count} 件を書き出しました。</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>開く</translation>
    </message>
    <message>
        <source>Findings left out by a filter: {count}.</source>
        <translation>絞り込みにより、指摘 {count} 件を省いています。</translation>
    </message>
</context>
<context>
    <name>Session</name>
    <message>
        <source>Untitled</source>
        <translation>無題</translation>
    </message>
    <message>
        <source>Kakiwake ended before “{name}” was saved. Restore your changes?</source>
        <translation>前回、「{name}」を保存しないまま Kakiwake が終了しました。書きかけの内容を復元しますか？</translation>
    </message>
    <message>
        <source>Kakiwake ended before these {count} documents were saved. Restore your changes?</source>
        <translation>次の {count} 件の文書を保存する前に Kakiwake が終了しました。変更を復元しますか？</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>復元する</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>破棄する</translation>
    </message>
    <message>
        <source>Not Now</source>
        <translation>あとで</translation>
    </message>
</context>
<context>
    <name>SetUp</name>
    <message>
        <source>Set-up was cut short. It needs about 6 GB of free memory.</source>
        <translation>セットアップが途中で終了しました。約 6 GB の空きメモリが必要です。</translation>
    </message>
</context>
<context>
    <name>SettingsDialog</name>
    <message>
        <source>Settings</source>
        <translation>設定</translation>
    </message>
    <message>
        <source>Checking</source>
        <translation>チェック</translation>
    </message>
    <message>
        <source>Low: only near-certain errors</source>
        <translation>低：ほぼ確実な誤りだけ</translation>
    </message>
    <message>
        <source>Normal</source>
        <translation>標準</translation>
    </message>
    <message>
        <source>High: finds more, with more false marks</source>
        <translation>高：見落としは減り、誤った指摘は増える</translation>
    </message>
    <message>
        <source>Sensitivity</source>
        <translation>感度</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自動</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>使用するデバイス</translation>
    </message>
    <message>
        <source>Appearance</source>
        <translation>表示</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>標準</translation>
    </message>
    <message>
        <source>Font</source>
        <translation>フォント</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>文字の大きさ</translation>
    </message>
    <message>
        <source>Line spacing</source>
        <translation>行の高さ</translation>
    </message>
    <message>
        <source>Any word</source>
        <translation>すべての言葉</translation>
    </message>
    <message>
        <source>Marked words only</source>
        <translation>指摘のある言葉だけ</translation>
    </message>
    <message>
        <source>Card on hovering</source>
        <translation>ポインターを重ねたときの説明</translation>
    </message>
    <message>
        <source>Same as the system</source>
        <translation>システムに合わせる</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>ライト</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>ダーク</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>テーマ</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>言語</translation>
    </message>
    <message>
        <source>The language changes at the next start.</source>
        <translation>言語は次回の起動から切り替わります。</translation>
    </message>
</context>
<context>
    <name>Shelf</name>
    <message>
        <source>line {number}</source>
        <translation>{number} 行目</translation>
    </message>
    <message>
        <source>{document}, {place}</source>
        <translation>{document}&#x3000;{place}</translation>
    </message>
</context>
<context>
    <name>Spellings</name>
    <message>
        <source>Comparing spellings…</source>
        <translation>表記を調べています…</translation>
    </message>
    <message>
        <source>No word was found spelt in more than one way.</source>
        <translation>表記ゆれは見つかりませんでした。</translation>
    </message>
    <message>
        <source>Words spelt in more than one way: {count}. These are not errors.</source>
        <translation>書き方が複数ある言葉が {count} 組あります。誤りとは限りません。</translation>
    </message>
    <message>
        <source>Some documents have not been read.</source>
        <translation>読み込めていない文書があります。</translation>
    </message>
    <message>
        <source>The choice is not recorded, as the document has no file yet.</source>
        <translation>文書がまだ保存されていないため、選んだ表記は記録していません。</translation>
    </message>
</context>
<context>
    <name>SpellingsPanel</name>
    <message>
        <source>Spellings</source>
        <translation>表記ゆれ</translation>
    </message>
    <message>
        <source>The spelling to keep</source>
        <translation>残す表記</translation>
    </message>
    <message>
        <source>Use Everywhere</source>
        <translation>この表記に統一</translation>
    </message>
    <message>
        <source>In one document</source>
        <translation>1 件の文書</translation>
    </message>
    <message>
        <source>In {count} documents</source>
        <translation>{count} 件の文書</translation>
    </message>
</context>
<context>
    <name>Standings</name>
    <message>
        <source>{path} is a file of its own. Open it to check it.</source>
        <translation>{path} は別のファイルです。チェックするには、そのファイルを開いてください。</translation>
    </message>
    <message>
        <source>{place}: {cause}</source>
        <translation>{place}：{cause}</translation>
    </message>
</context>
<context>
    <name>StatusBar</name>
    <message>
        <source>Progress of the check</source>
        <translation>チェックの進み具合</translation>
    </message>
    <message>
        <source>Ruby and line ends are not counted.</source>
        <translation>ルビと改行は数えません。原稿用紙は 20 字 × 20 行です。</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>文字コード</translation>
    </message>
    <message>
        <source>{device}: {reason}</source>
        <translation>{device} で実行：{reason}</translation>
    </message>
    <message>
        <source>Characters: {characters:,}   Sheets (20×20): {sheets:,}</source>
        <translation>{characters:,} 字&#x3000;原稿用紙 {sheets:,} 枚</translation>
    </message>
    <message>
        <source>Selected: {selected:,}   {total}</source>
        <translation>選択 {selected:,} 字 ／ {total}</translation>
    </message>
</context>
<context>
    <name>Tabs</name>
    <message>
        <source>Open documents</source>
        <translation>開いている文書</translation>
    </message>
    <message>
        <source>Untitled</source>
        <translation>無題</translation>
    </message>
</context>
<context>
    <name>TextColumn</name>
    <message>
        <source>Scroll the text</source>
        <translation>本文のスクロール</translation>
    </message>
</context>
<context>
    <name>TextView</name>
    <message>
        <source>Text</source>
        <translation>本文</translation>
    </message>
</context>
<context>
    <name>UncheckedPanel</name>
    <message>
        <source>Not checked</source>
        <translation>未チェックの箇所</translation>
    </message>
</context>
<context>
    <name>WordGutter</name>
    <message>
        <source>Table {table}</source>
        <translation>表 {table}</translation>
    </message>
    <message>
        <source>row {row}, col. {column}</source>
        <translation>{row} 行 {column} 列</translation>
    </message>
    <message>
        <source>Note {label}</source>
        <translation>注 {label}</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>表題</translation>
    </message>
    <message>
        <source>Heading {level}</source>
        <translation>見出し {level}</translation>
    </message>
    <message>
        <source>Quotation</source>
        <translation>引用</translation>
    </message>
    <message>
        <source>Text box</source>
        <translation>テキスト枠</translation>
    </message>
    <message>
        <source>Header/footer</source>
        <translation>ヘッダー等</translation>
    </message>
</context>
<context>
    <name>WordMenu</name>
    <message>
        <source>Other Homophones</source>
        <translation>ほかの同音語</translation>
    </message>
    <message>
        <source>Replace with a homophone</source>
        <translation>同じ読みの言葉に置き換える</translation>
    </message>
    <message>
        <source>More</source>
        <translation>その他</translation>
    </message>
</context>
<context>
    <name>Wording</name>
    <message>
        <source>Not in the dictionaries.</source>
        <translation>辞書に載っていません。</translation>
    </message>
    <message>
        <source>Made of</source>
        <translation>構成する語</translation>
    </message>
    <message>
        <source>{} (model-written)</source>
        <translation>{}（言語モデルが執筆）</translation>
    </message>
    <message>
        <source>In this sentence</source>
        <translation>この文での意味</translation>
    </message>
</context>
</TS>
