; Compiled by installer.py, which defines VERSION, BUNDLE, OUTPUT, ICON and SUFFIXES,
; and perhaps FAST and WLSP.

; Where NSIS can make a 64-bit installer, a Wine without 32-bit support can run it.
!if /FileExists "${NSISDIR}/Stubs/zlib-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode
!endif
!ifdef FAST
  SetCompressor zlib
!else
  SetCompressor /SOLID lzma
  SetCompressorDictSize 64
!endif

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include WordFunc.nsh

!define EDITOR "$INSTDIR\kakiwakew.exe"
!define FILE_TYPE "Kakiwake.Document"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Kakiwake"

Name "Kakiwake"
BrandingText "Kakiwake ${VERSION}"
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
; Not $LOCALAPPDATA\Kakiwake, which holds the user's data.
InstallDir "$LOCALAPPDATA\Programs\Kakiwake"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!ifdef WLSP
  !define TERMS "$\r$\n$\r$\n収録している『分類語彙表』（国立国語研究所）は、非営利の目的に限り利用できます。"
!else
  !define TERMS ""
!endif
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "Kakiwake（書き分け）は、同音異義語の誤りを見つけるエディターです。文章がこのパソコンの外に送られることはありません。$\r$\n$\r$\n現在のユーザー用にインストールします。管理者の権限もインターネット接続も必要ありません。${TERMS}"
!define MUI_FINISHPAGE_RUN "${EDITOR}"
!define MUI_FINISHPAGE_RUN_TEXT "Kakiwake を起動する"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Kakiwake をこのパソコンから削除します。原稿、下書き、設定、ユーザー辞書は削除されません。"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "Japanese"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=${LANG_JAPANESE} ProductName "Kakiwake"
VIAddVersionKey /LANG=${LANG_JAPANESE} FileDescription "Kakiwake セットアップ"
VIAddVersionKey /LANG=${LANG_JAPANESE} FileVersion "${VERSION}"
VIAddVersionKey /LANG=${LANG_JAPANESE} LegalCopyright "The Kakiwake authors"

; A running program cannot be opened for writing. It may hold unsaved text, so it is never killed.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Kakiwake が起動しています。原稿を保存して終了してから、「再試行」を押してください。" /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

; Only what was installed: the user may have saved a file beside it.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "${EDITOR}"
  !insertmacro WaitUntilClosed "$INSTDIR\kakiwake.exe"
  ${If} ${FileExists} "$INSTDIR\uninstall.exe"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "${EDITOR}"
    Delete "$INSTDIR\kakiwake.exe"
  ${EndIf}
!macroend

; Runs the enclosed commands with $1 as each suffix in turn.
!macro ForEachSuffix
  StrCpy $2 1
  ${Do}
    ClearErrors
    ${WordFind} "${SUFFIXES}" "," "E+$2" $1
    ${IfThen} ${Errors} ${|} ${Break} ${|}
    IntOp $2 $2 + 1
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "Kakiwake には 64 ビット版の Windows 10 以降が必要です。" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  ; An earlier version's files would mix with this one's.
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  File /r "${BUNDLE}\*"
  ; The editor starts in this folder, and its dialogs should not offer the program's own.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\Kakiwake.lnk" "${EDITOR}"

  ; Offered under "Open with", without taking over any file type.
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}" "" "Kakiwake の原稿"
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\Application" ApplicationName "Kakiwake"
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\DefaultIcon" "" "${EDITOR},0"
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\shell\open" FriendlyAppName "Kakiwake"
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\shell\open\command" "" '"${EDITOR}" "%1"'
  !insertmacro ForEachSuffix
    WriteRegStr HKCU "Software\Classes\$1\OpenWithProgids" "${FILE_TYPE}" ""
  ${Loop}
  ${RefreshShellIcons}

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Kakiwake（書き分け）"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${EDITOR}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The Kakiwake authors"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Kakiwake.lnk"
  !insertmacro ForEachSuffix
    DeleteRegValue HKCU "Software\Classes\$1\OpenWithProgids" "${FILE_TYPE}"
  ${Loop}
  DeleteRegKey HKCU "Software\Classes\${FILE_TYPE}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  ${RefreshShellIcons}
SectionEnd
