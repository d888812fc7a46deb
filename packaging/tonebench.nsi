; Installs for one user, with no administrator. windows_installer.py defines VERSION, PROGRAM, ICON and INSTALLER.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
!ifdef UNCOMPRESSED
    SetCompress off
!else
    SetCompressor /SOLID lzma
!endif
Name "Tonebench"
BrandingText "Tonebench ${VERSION}"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Tonebench"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Tonebench"
VIAddVersionKey FileDescription "Tonebench installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Tonebench maintainers, MIT licence"

!define WINDOW "$INSTDIR\tonebenchw.exe"
!define KIND "Tonebench.Workspace"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Tonebench"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOW}"

!include MUI2.nsh
!include FileFunc.nsh
!include LogicLib.nsh
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed FILE
    ${DoWhile} ${FileExists} "${FILE}"
        ClearErrors
        FileOpen $0 "${FILE}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Tonebench is open. Close it, then choose Retry." /SD IDCANCEL IDCANCEL`
            Abort
        ${EndIf}
    ${Loop}
!macroend

; Only what was installed. Workspaces, keys and downloads are kept elsewhere, and stay.
!macro RemoveProgram
    !insertmacro WaitUntilClosed "${WINDOW}"
    !insertmacro WaitUntilClosed "$INSTDIR\tonebench.exe"
    RMDir /r "$INSTDIR\_internal"
    Delete "${WINDOW}"
    Delete "$INSTDIR\tonebench.exe"
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${PROGRAM}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Tonebench.lnk" "${WINDOW}"

    WriteRegStr HKCU "Software\Classes\.tonebench" "" "${KIND}"
    WriteRegStr HKCU "Software\Classes\${KIND}" "" "Tonebench workspace"
    WriteRegStr HKCU "Software\Classes\${KIND}\DefaultIcon" "" "${WINDOW},0"
    WriteRegStr HKCU "Software\Classes\${KIND}\shell\open\command" "" '"${WINDOW}" "%1"'
    !insertmacro TellExplorer

    WriteRegStr HKCU "${LISTING}" DisplayName "Tonebench"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${WINDOW}"
    WriteRegStr HKCU "${LISTING}" Publisher "The Tonebench maintainers"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
    ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Tonebench.lnk"
    DeleteRegKey HKCU "Software\Classes\.tonebench"
    DeleteRegKey HKCU "Software\Classes\${KIND}"
    DeleteRegKey HKCU "${LISTING}"
    !insertmacro TellExplorer
SectionEnd
