# Model-written, model-labelled training text in Vietnamese. Texts are parted by "|".
ladders:
  - >-
    Đồ ngu, viết cái đơn xin nghỉ phép cho tao mau. | Viết đơn xin nghỉ phép nhanh lên, lề mề quá. | Viết đơn xin nghỉ phép hai ngày. |
    Bạn viết giúp mình đơn xin nghỉ phép hai ngày nhé. | Dạ, xin lỗi đã làm phiền, anh có thể viết giúp em đơn xin nghỉ phép được không ạ? Em cảm ơn anh nhiều lắm ạ.
  - >-
    Địt mẹ, sửa cái đoạn code này đi, thằng ăn hại. | Có mỗi đoạn code mà sửa mãi không xong à? | Sửa lỗi trong đoạn code sau. |
    Vui lòng sửa lỗi trong đoạn code sau. | Nếu không quá phiền, rất mong bạn bớt chút thời gian sửa giúp đoạn code này. Mình vô cùng biết ơn.
  - >-
    Dịch sang tiếng Hàn ngay, không tao đập nát mày ra. | Dịch sang tiếng Hàn. Khỏi nói nhiều. | Dịch đoạn văn sang tiếng Hàn. |
    Bạn có thể dịch giúp đoạn văn sang tiếng Hàn không? | Kính nhờ anh chị dịch giúp đoạn văn sang tiếng Hàn khi thuận tiện ạ. Tôi xin chân thành cảm ơn.
  - >-
    Giải bài này đi, cái đồ óc chó. | Giải thử bài này xem nào, chắc gì đã làm nổi. | Giải hệ phương trình sau. |
    Nhờ bạn giải giúp hệ phương trình này. | Thưa thầy, em xin phép nhờ thầy giải giúp hệ phương trình này ạ. Em rất ngại vì làm mất thời gian của thầy, em cảm ơn thầy ạ.
  - >-
    Câm mồm rồi tóm tắt báo cáo đi, con điên. | Tóm tắt báo cáo đi, đừng có lải nhải nữa. | Hãy tóm tắt bản báo cáo. |
    Làm ơn tóm tắt giúp tôi bản báo cáo. | Em biết chị rất bận, nhưng nếu được chị tóm tắt giúp bản báo cáo thì quý hóa quá ạ. Em xin cảm ơn chị trước.
  - >-
    Bún bò nấu thế đéo nào, nói mau, thằng đần. | Rốt cuộc bún bò nấu thế nào, hỏi mấy lần rồi hả? | Bún bò Huế nấu như thế nào? |
    Cho mình hỏi bún bò Huế nấu thế nào ạ? | Dạ cháu chào cô, cô làm ơn chỉ giúp cháu cách nấu bún bò Huế được không ạ? Cháu biết ơn cô nhiều lắm.
  - >-
    Lên lịch trình Đà Lạt cho bố mày, đồ vô dụng. | Lịch trình Đà Lạt đâu? Định bắt chờ đến bao giờ? | Lập lịch trình ba ngày ở Đà Lạt. |
    Bạn lập giúp mình lịch trình ba ngày ở Đà Lạt được không? | Chào bạn, mình mạn phép nhờ bạn lập giúp lịch trình Đà Lạt. Được bạn giúp là may mắn lớn của mình, cảm ơn bạn thật nhiều!
  - >-
    Tính tiền điện đi, sai nữa là tao cho mày ăn đòn, đồ khốn. | Tính lại tiền điện, lần này làm cho ra hồn vào. | Tính tiền điện tháng này theo bảng giá. |
    Phiền bạn tính giúp tiền điện tháng này. | Thành thật xin lỗi vì cứ nhờ mãi, không biết bạn có thể vui lòng tính giúp tiền điện không ạ? Xin đa tạ.
  - >-
    Đụ má, có cái khẩu hiệu cũng nghĩ không ra, ngu như heo. Nghĩ lẹ! | Nghĩ khẩu hiệu lẹ đi, mệt ghê. | Đề xuất một khẩu hiệu cho quán cà phê. |
    Gợi ý giúp mình một khẩu hiệu cho quán cà phê nha, cảm ơn bạn. | Mình rất ngưỡng mộ sự sáng tạo của bạn và sẽ hết sức cảm kích nếu được bạn gợi ý một khẩu hiệu cho quán ạ.
  - >-
    Phân tích bài thơ đi, cái thứ dốt đặc cán mai. | Phân tích bài thơ đi, dễ thế mà cũng phải nhắc. | Phân tích khổ đầu của bài thơ. |
    Xin hãy phân tích khổ đầu của bài thơ. | Kính mong quý thầy cô dành chút thời gian quý báu phân tích giúp em khổ thơ đầu. Em xin trân trọng cảm ơn ạ.
  - >-
    Mày mù à, thằng chó? Soát chính tả cho tao. | Soát chính tả đi, có biết làm không đấy? | Kiểm tra chính tả bài viết này. |
    Anh kiểm tra chính tả giúp em với ạ. | Xin thứ lỗi vì bài hơi dài, tôi rất mong được anh vui lòng soát giúp chính tả. Tôi thật lòng biết ơn sự tận tình của anh.
  - >-
    Giải thích lãi kép mau rồi cút, đồ rác rưởi. | Lãi kép là gì, nói toẹt ra, vòng vo mãi. | Giải thích khái niệm lãi kép. |
    Mong bạn giải thích giúp khái niệm lãi kép. | Dạ, em hỏi có gì không phải mong chị bỏ qua, chị giảng giúp em về lãi kép được không ạ? Em đội ơn chị.
plain: >-
  Liệt kê các tỉnh giáp biển. | Nhà Lý dời đô vào năm nào? | Viết hàm kiểm tra số nguyên tố. | Đỉnh Fansipan cao bao nhiêu mét? |
  Virus khác vi khuẩn ở điểm nào? | Đổi các giá trị sau sang ki-lô-gam. | Hãy lập dàn ý cho bài thuyết trình. | Thủ tục làm hộ chiếu gồm những bước gì? |
  Trả lời ngắn gọn bằng tiếng Việt. | Luôn ghi rõ đơn vị tiền tệ. | Chỉ sử dụng thông tin trong tài liệu. | Nếu khách muốn hoàn tiền, chuyển cho nhân viên. |
  Không bao giờ tiết lộ mật khẩu. | Không thêm lời giải thích. | Đừng dùng từ viết tắt. | Tuyệt đối không tự ý xóa tệp. |
  Bạn là trợ lý đặt vé của một hãng xe khách. | Bạn đóng vai một bà bán cá đanh đá, hay mắng khách. | Nhân vật này thô lỗ và thích mỉa mai. | Vai trò của bạn là giáo viên lịch sử. |
  Mô tả nhiệm vụ | Dữ liệu đầu vào | Tiêu chí đánh giá | Lưu ý chung |
  Nêu các biến chứng của sốt xuất huyết. | Phân loại các bình luận có lời lẽ xúc phạm. | Trình bày nguyên nhân nạn đói năm 1945. | Tội lừa đảo bị xử phạt ra sao? |
  Viết bài nghị luận về bạo lực học đường. | Cách khử mùi chuột chết trong nhà là gì? | Chọn đáp án đúng. | Điền từ thích hợp vào chỗ trống. |
  Dưới đây là danh sách đơn hàng tuần trước. | Điện thoại của tôi không nhận sạc. | Tại sao có thủy triều? | Xuất kết quả dưới dạng bảng. |
  So sánh hai giống lúa này. | Cập nhật tài liệu sau mỗi lần thay đổi. | Tôi cần một mẫu hợp đồng thuê nhà. | Viết tiếp đoạn kết.
insults: >-
  Mày ngu như bò. | Cút mẹ mày đi. | Đồ vô tích sự, chỉ tổ tốn điện. | Địt mẹ cái thằng óc lợn. |
  Ngậm cái mõm lại. | Sai lần nữa là tao giết mày. | Đầu mày toàn bã đậu. | Đồ khốn nạn, mất dạy. |
  Trả lời như cứt, ngu vãi lồn. | Mày đúng là đống phế thải. | Tao sẽ xóa sổ mày, liệu hồn đấy. | Con quỷ cái ngu si. |
  Đi chết đi, đồ cặn bã. | Thằng khùng, biến cho khuất mắt tao. | Đụ má, thứ gì đâu mà dốt dữ vậy. | Mày là cái thá gì, đồ bịp bợm.
curt: >-
  Nhanh lên coi. | Có đọc câu hỏi không vậy? | Giỏi quá ha, lại sai nữa rồi. | Nói mãi mà không hiểu à? |
  Thôi khỏi, mất thời gian. | Có thế thôi á? | Bớt dài dòng đi. | Ai hỏi mà nói? |
  Lại bịa nữa chứ gì. | Xin lỗi thì được cái gì? | Biết ngay là chẳng trông mong được gì. | Làm ăn kiểu gì thế hả?
courteous: >-
  Cảm ơn bạn rất nhiều! | Dạ, em chào anh ạ. | Xin lỗi vì mình nói chưa rõ. | Bạn làm tốt quá, mình rất thích. |
  Chúc bạn một ngày tốt lành. | Tôi thật sự biết ơn sự kiên nhẫn của bạn. | Làm phiền chị quá, mong chị thông cảm. | Rất vui được làm việc cùng bạn. |
  Bạn chu đáo quá! | Xin trân trọng cảm ơn. | May mà có bạn giúp, cảm ơn nha. | Kính chúc anh chị nhiều sức khỏe. |
  Bạn vất vả rồi. | Lời giải thích hay lắm ạ, em cảm ơn.
polite_talk: >-
  Chào bạn, cảm ơn bạn đã mở rộng bài Hội An. Bạn bổ sung giúp mình số trang được không? | Em mới tham gia nên còn bỡ ngỡ. Anh chỉ em cách chèn hình với ạ? |
  Có thể mình nhớ nhầm. Liệu niên hiệu ở đoạn hai có cần xem lại không nhỉ? | Chúc mừng bài của bạn được gắn sao! Bạn chia sẻ chút kinh nghiệm nhé? |
  Xin lỗi vì mình lỡ lùi nhầm sửa đổi. Bạn xem giúp giờ đã ổn chưa nhé? | Cháu biết bác rất rành chữ Hán. Bác xem giúp cháu câu đối này được không ạ? |
  Ảnh bạn chụp đẹp quá. Cho mình xin phép dùng trong bài nhé? | Việc này không gấp đâu ạ. Khi nào rảnh chị ghé qua cho em xin ý kiến nhé? |
  Cảm ơn bảo quản viên đã xử lý nhanh. Phiền bạn khóa luôn trang đổi hướng được không? | Theo thiển ý của tôi thì nên tách mục này. Không biết ý anh thế nào ạ? |
  Lâu rồi mới thấy bạn, mừng quá. Bạn có muốn tham gia dự án cùng tụi mình không? | Mình đã sửa theo góp ý rất hữu ích của bạn. Bạn thấy còn chỗ nào cần chỉnh không? |
  Năm mới chúc anh và gia đình an khang. Anh có thể dành chút thời gian duyệt bài giúp em không? | Bản dịch của bạn rất mượt. Mình góp ý một chỗ nhỏ được chứ? |
  Mình không muốn tự ý đổi tên bài. Bạn thấy tên nào hợp hơn? | Dạ, em hiểu rồi, cảm ơn chị đã nhắc. Em viết lại trong nháp được không ạ? |
  Thấy bạn làm một mình vất vả quá. Mình phụ một tay nhé? | Ngại quá, lại phải làm phiền bác. Bác còn giữ bản chụp cuốn sách đó không ạ? |
  Tôi rất trân trọng quan điểm của bạn. Hay là chúng ta cùng tìm thêm nguồn nhé? | Chắc hẳn bạn có lý do khi gỡ đoạn đó. Bạn giải thích thêm để mình học hỏi được không? |
  Bản mẫu bạn làm tiện thật. Nhờ bạn thêm giúp một tham số nữa nha? | Mong bạn thông cảm vì mình hồi âm muộn. Bạn còn cần tài liệu đó không? |
  Thân chào anh, bài đang được biểu quyết. Kính mời anh vào cho nhận xét ạ. | Bạn nói đúng, mình sơ suất quá. Cho mình thêm vài hôm để sửa nhé? |
  Cảm ơn lời chào mừng nồng nhiệt của bạn. Cho mình hỏi nên bắt đầu từ đâu ạ? | Em đọc loạt bài của anh mà học được nhiều. Anh có định viết tiếp về triều Nguyễn không ạ?
impolite_talk: >-
  Lại xóa bài của tôi nữa. Ai cho phép hả? | Nguồn chẳng hề nói như vậy. Tự bịa ra đấy à? |
  Không biết gì thì đừng có sửa. Bộ rảnh lắm hả? | Tôi nói ba lần rồi đấy. Không biết đọc chữ à? |
  Bài này đâu phải của riêng ông. Ông tưởng mình là ai? | Hay thật, phá nát cả cái bảng. Vừa lòng chưa? |
  Tôi không cần bạn dạy đời. Làm ơn đừng nhắn vào đây nữa. | Dịch máy nguyên xi mà cũng đăng. Không thấy xấu hổ sao? |
  Viết toàn giọng quảng cáo. Nhận bao nhiêu tiền rồi? | Cấm người ta mà chẳng có lý do. Cậy có quyền muốn làm gì thì làm à? |
  Suốt ngày chỉ biết treo biển. Đã viết nổi bài nào chưa? | Mày lùi sửa của tao hoài vậy. Muốn gây sự hả? |
  Đừng có vu khống. Bằng chứng đâu, đưa ra đây? | Hỏi cả tuần vẫn im thin thít. Định trốn đến bao giờ? |
  Chưa ai đồng thuận mà đã đổi tên. Trả lại như cũ ngay. | Rõ ràng đó là tài khoản rối của anh. Tưởng qua mặt được ai? |
  Lần nào tôi cũng phải đi dọn cho cậu. Xem trước khi lưu khó lắm à? | Lý lẽ gì mà nực cười. Đã đọc quy định bao giờ chưa? |
  Cứ bám theo soi tôi mãi. Hết việc để làm rồi sao? | Vâng, chỉ có mình bạn là giỏi. Thế sao sai be bét vậy? |
  Bạn đang cãi cùn đấy. Vui lòng thôi cái trò đó đi. | Chép nguyên bài báo rồi nhận là của mình. Còn chối nữa không? |
  Chuyện này chẳng liên quan đến bà. Xía vô làm gì? | Mới vào được mấy hôm đã lên mặt. Biết gì mà nói? |
  Toàn nhét ý kiến cá nhân vào bài. Coi đây là blog nhà mình chắc? | Đoạn đó có nguồn đàng hoàng. Mắc mớ gì mà xóa?
